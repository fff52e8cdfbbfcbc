import { Alert, Button, Group } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import type { Tracked } from "@/lib/api/room";
import { useUndo } from "./api";

/** Edits that no longer fit since the room was tracked again, and so are left out of the figures. */
export function StaleEdits({ caseId, room: { version, edits } }: { caseId: string; room: Tracked }) {
  const undo = useUndo(caseId, version);
  return edits
    .filter(({ problem }) => problem)
    .map(({ id, description, problem }) => (
      <Alert key={id} color="yellow" py="xs" icon={<IconAlertTriangle size={18} />}>
        <Group justify="space-between" gap="xs">
          <span style={{ flex: "1 1 240px" }}>
            <b>{description}</b>: {problem}
          </span>
          <Button size="xs" variant="default" disabled={undo.isPending} onClick={() => undo.mutate(id)}>
            Remove this edit
          </Button>
        </Group>
      </Alert>
    ));
}
