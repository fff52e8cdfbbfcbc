import { Box, Button, CloseButton, Group, Paper, Text, Title, UnstyledButton } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { LoadFailed, Loading } from "@/components/Loaded";
import type { Revision } from "@/lib/api/schema";
import { formatClock, formatCount, formatTimestamp } from "@/lib/format";
import { useStore } from "@/lib/store";
import { useReplacement, useRevisions } from "./api";
import type { Editor } from "./editor";
import classes from "./Editor.module.css";

const REFRESH_DELAY = 500; // milliseconds

function describe({ action, note, count, start, end }: Revision): string {
  return {
    edit: `${formatCount(count, "edit")}, ${formatClock(start ?? 0)} to ${formatClock(end ?? 0)}`,
    copy: note ? `Started from the timeline by ${note}` : "Started from nothing",
    restore: `Restored revision ${note}`,
    approve: "Approved",
    move: "Moved with the footage",
    merge: "Two labels were merged",
  }[action];
}

interface RevisionsProps {
  editor: Editor;
  /** The revision that is drawn under the draft. */
  shown: number | null;
  onShow: (revision: number | null) => void;
  onClose: () => void;
}

export function Revisions({ editor, shown, onShow, onClose }: RevisionsProps) {
  const [latest] = useDebouncedValue(
    useStore(editor.draft, (state) => state.revision),
    REFRESH_DELAY,
  );
  const revisions = useRevisions(editor.draft.id, latest);
  const replacement = useReplacement(editor);
  const restore = (revision: number) => replacement.mutate({ revision }, { onSuccess: () => onShow(null) });
  return (
    <Paper withBorder component="aside" aria-label="Revisions" className={classes.revisions}>
      <Box p="10px 10px 8px 14px">
        <Group justify="space-between">
          <Title order={2}>Revisions</Title>
          <CloseButton aria-label="Close the revisions" onClick={onClose} />
        </Group>
        <Text size="xs" c="dimmed">
          Choose one to see it under the timeline. Restoring it keeps the later ones.
        </Text>
      </Box>
      {!revisions.data &&
        (revisions.error ? <LoadFailed error={revisions.error} onRetry={() => revisions.refetch()} /> : <Loading />)}
      <ul>
        {revisions.data?.pages
          .flatMap(({ results }) => results)
          .map((revision) => (
            <li key={revision.number} data-shown={revision.number === shown || undefined}>
              <UnstyledButton
                aria-pressed={revision.number === shown}
                onClick={() => onShow(revision.number === shown ? null : revision.number)}
              >
                <Text size="sm">{describe(revision)}</Text>
                <Text size="xs" c="dimmed">
                  {[`No. ${revision.number}`, revision.author_name, formatTimestamp(revision.created_at)]
                    .filter(Boolean)
                    .join(" · ")}
                </Text>
              </UnstyledButton>
              {revision.number === shown && shown !== latest && (
                <Button size="compact-xs" flex="none" loading={replacement.isPending} onClick={() => restore(shown)}>
                  Restore
                </Button>
              )}
            </li>
          ))}
      </ul>
      {revisions.hasNextPage && (
        <Button
          variant="subtle"
          size="xs"
          fullWidth
          loading={revisions.isFetchingNextPage}
          onClick={() => void revisions.fetchNextPage()}
        >
          Show older ones
        </Button>
      )}
    </Paper>
  );
}
