import { Group, Text } from "@mantine/core";
import { IconPencil, IconTrash } from "@tabler/icons-react";
import { useState } from "react";
import { Confirmation } from "@/components/Confirmation";
import { IconButton } from "@/components/IconButton";
import type { Room } from "@/lib/api/schema";
import { changeRoom } from "./api";
import { ListCard } from "./ListCard";
import { ZONE_KINDS } from "./wording";

/** `onEdit` gets a zone's index, which for a new one is past the last. */
export function ZoneList({ room: { id, zones }, onEdit }: { room: Room; onEdit: (index: number) => void }) {
  const [doomed, setDoomed] = useState<string | null>(null);
  return (
    <ListCard title="Zones" addLabel="Draw a zone" onAdd={() => onEdit(zones.length)}>
      {zones.map(({ name, kind }, index) => (
        <Group key={name} px="md" py={6} gap="xs" wrap="nowrap">
          <Text size="sm" fw={550} flex={1} truncate>
            {name}
          </Text>
          <Text size="xs" c="dimmed">
            {ZONE_KINDS[kind]}
          </Text>
          <IconButton label={`Edit ${name}`} icon={IconPencil} onClick={() => onEdit(index)} />
          <IconButton label={`Delete ${name}`} icon={IconTrash} onClick={() => setDoomed(name)} />
        </Group>
      ))}
      {!zones.some(({ kind }) => kind === "door") && (
        <Text size="sm" c="dimmed" p="md">
          Draw each door to count entries and exits by door, and any other zone to get the time spent in it.
        </Text>
      )}
      {doomed && (
        <Confirmation
          title={`Delete ${doomed}?`}
          verb="Delete"
          action={() => changeRoom(id, { zones: zones.filter(({ name }) => name !== doomed) })}
          onClose={() => setDoomed(null)}
        >
          The figures of every case in this room are worked out again without it.
        </Confirmation>
      )}
    </ListCard>
  );
}
