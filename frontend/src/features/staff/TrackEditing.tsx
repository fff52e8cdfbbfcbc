import { Anchor, Button, Group, Text } from "@mantine/core";
import { IconArrowBackUp } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { onDemand } from "@/components/on-demand";
import type { Tracked } from "@/lib/api/room";
import type { StaffMember } from "@/lib/api/schema";
import { formatClock } from "@/lib/format";
import { useSelectedPeople } from "@/lib/room/selection";
import { type Store, useStore } from "@/lib/store";
import { type Edit, editTracks, useUndo } from "./api";

const RoleDialog = onDemand(async () => (await import("./RoleDialog")).RoleDialog);

interface TrackEditingProps {
  caseId: string;
  room: Tracked;
  playhead: Store<{ time: number }>;
}

/** Names, merges and splits the selected tracks, and undoes that. */
export function TrackEditing({ caseId, room: { version, edits, figures }, playhead }: TrackEditingProps) {
  const { selected, select } = useSelectedPeople(figures.people);
  const ids = selected.map(({ id }) => id);
  const lone = selected.length === 1 ? selected[0] : undefined;
  const [isNaming, setNaming] = useState(false);
  const send = (edit: Omit<Edit, "people">) => editTracks(caseId, version, { ...edit, people: ids });
  const editing = useMutation({ mutationFn: send, onSuccess: () => select([]), meta: { showsError: true } });
  const undo = useUndo(caseId, version);
  const last = edits.at(-1);
  const isBusy = editing.isPending || undo.isPending;
  const refusal = editing.error && selected.length > 0 && editing.error.message;

  return (
    <>
      <Text size="xs" c="dimmed">
        Select a track to name or split it, or several that are one person to merge them.
      </Text>
      <Group gap={6} mt={8}>
        <Button variant="default" size="xs" px="xs" disabled={!lone || isBusy} onClick={() => setNaming(true)}>
          Name…
        </Button>
        <Button
          variant="default"
          size="xs"
          px="xs"
          disabled={selected.length < 2 || isBusy}
          onClick={() => editing.mutate({ kind: "merge" })}
        >
          Merge
        </Button>
        <SplitButton
          person={isBusy ? undefined : lone}
          playhead={playhead}
          onSplit={(time) => editing.mutate({ kind: "split", time })}
        />
        {selected.length > 0 && (
          <Anchor component="button" size="xs" ml="auto" onClick={() => select([])}>
            Deselect
          </Anchor>
        )}
      </Group>
      {refusal && (
        <Text size="xs" c="var(--mantine-color-error)" mt={6} role="alert">
          {refusal}
        </Text>
      )}
      {last && (
        <Group gap="xs" mt={6} wrap="nowrap" justify="space-between">
          <Text size="xs" c="dimmed" role="status">
            {last.description}
          </Text>
          <Button
            variant="subtle"
            size="compact-xs"
            flex="none"
            leftSection={<IconArrowBackUp size={14} />}
            disabled={isBusy}
            onClick={() => undo.mutate(last.id)}
          >
            Undo
          </Button>
        </Group>
      )}
      {isNaming && lone && (
        <RoleDialog
          person={lone}
          save={(role) => send({ kind: "name", role }).then(() => select([]))}
          onClose={() => setNaming(false)}
        />
      )}
    </>
  );
}

interface SplitButtonProps {
  person: StaffMember | undefined;
  playhead: Store<{ time: number }>;
  onSplit: (time: number) => void;
}

function SplitButton({ person, playhead, onSplit }: SplitButtonProps) {
  const visits = person?.visits ?? [];
  const clock = useStore(playhead, ({ time }) =>
    visits.length > 0 && visits[0]!.start < time && time < visits.at(-1)!.end ? formatClock(time) : null,
  );
  return (
    <Button
      variant="default"
      size="xs"
      px="xs"
      disabled={!clock}
      title="From the playhead on, the track becomes another person’s"
      onClick={() => onSplit(playhead.state.time)}
    >
      Split at {clock ?? "the playhead"}
    </Button>
  );
}
