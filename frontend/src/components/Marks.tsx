import { Badge } from "@mantine/core";
import { IconDoor, IconFlask, IconStar } from "@tabler/icons-react";

export function SimulatedMark() {
  return (
    <Badge color="grape" leftSection={<IconFlask size={12} />} title="Made by a program: no real person or patient">
      Simulated
    </Badge>
  );
}

export function RoomMark({ name }: { name: string }) {
  return (
    <Badge color="gray" leftSection={<IconDoor size={12} />} maw={200} title="The room whose cameras saw this case">
      {name}
    </Badge>
  );
}

export function ReferenceMark() {
  return (
    <Badge leftSection={<IconStar size={12} />} title="Other cases of this procedure are compared with this one">
      Reference
    </Badge>
  );
}
