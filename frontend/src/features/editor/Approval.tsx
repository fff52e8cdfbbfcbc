import { Alert, Button, Group, List, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useEffect, useMemo } from "react";
import { Link } from "react-router";
import { Dialog } from "@/components/Dialog";
import type { Backlog, Case, Track } from "@/lib/api/schema";
import { formatCount, formatDuration, formatPercent } from "@/lib/format";
import { useStore } from "@/lib/store";
import { useApproval } from "./api";
import { gapsOf } from "./operations";
import type { SharedDraft } from "./shared-draft";

interface ApprovalProps {
  draft: SharedDraft;
  kase: Case;
  track: Track;
  onClose: () => void;
}

/** Says what approving means for this draft, and afterwards what to do next. */
export function Approval({ draft, kase, track, onClose }: ApprovalProps) {
  const approval = useApproval(draft);
  // What others save after this is not vouched for, and the server says so.
  const {
    mutate: save,
    data: seen,
    error: unsaved,
  } = useMutation({
    mutationFn: () => draft.sync().then(() => draft.state.revision),
    meta: { showsError: true, leavesPage: true },
  });
  useEffect(() => save(), [save]);
  const error = unsaved ?? approval.error;

  return (
    <Dialog title={approval.data ? "Approved" : `Approve the ${track.name} timeline?`} onClose={onClose}>
      {approval.data ? (
        <NextSteps backlog={approval.data} kase={kase} track={track} />
      ) : (
        <>
          <Summary draft={draft} duration={kase.duration} />
          {error && (
            <Alert color="red" mt="sm">
              {error.message}
            </Alert>
          )}
          <Group justify="flex-end" gap="xs" mt="lg">
            <Button variant="default" onClick={onClose}>
              Keep editing
            </Button>
            <Button
              disabled={!!error}
              loading={approval.isPending || (seen === undefined && !error)}
              onClick={() => approval.mutate(seen!)}
            >
              Approve
            </Button>
          </Group>
        </>
      )}
    </Dialog>
  );
}

function Summary({ draft, duration }: { draft: SharedDraft; duration: number }) {
  const segments = useStore(draft, (state) => state.segments);
  const collisions = useStore(draft, (state) => state.collisions.length);
  const idle = useMemo(
    () => gapsOf(segments, duration).reduce((sum, gap) => sum + gap.end - gap.start, 0),
    [segments, duration],
  );
  const unchecked = segments.filter(({ confidence }) => confidence !== null).length;
  return (
    <>
      <Text size="sm">The case’s feedback will follow it, and models will learn from it.</Text>
      <List size="sm" mt="xs" spacing={2}>
        <List.Item>
          It has {formatCount(segments.length, "segment")}
          {unchecked > 0 && `, ${unchecked.toLocaleString()} as the model made them`}.
        </List.Item>
        {idle > 0 && (
          <List.Item fw={idle > duration / 2 ? 600 : undefined}>
            {formatDuration(idle)} ({formatPercent(idle / duration)}) has no label, and will count as no activity.
          </List.Item>
        )}
        {collisions > 0 && <List.Item>Where your edits collided with someone else’s, it has theirs.</List.Item>}
      </List>
    </>
  );
}

function NextSteps({ backlog, kase, track }: { backlog: Backlog; kase: Case; track: Track }) {
  const { approved, remaining, next_case: next } = backlog;
  return (
    <>
      <Text size="sm" role="status">
        {formatCount(approved, "case")} of {kase.procedure_name} {approved === 1 ? "has" : "have"} an approved{" "}
        {track.name} timeline
        {remaining > 0 ? `, and ${remaining.toLocaleString()} ${remaining === 1 ? "has" : "have"} none yet` : ""}. A
        model that is trained on {approved === 1 ? "it" : "them"} labels new cases for you.
      </Text>
      <Group justify="flex-end" gap="xs" mt="lg">
        <Button component={Link} to={`/cases/${kase.id}`} variant="default">
          See this case
        </Button>
        <Button
          component={Link}
          to={`/procedures/${kase.procedure}`}
          variant={next ? "default" : "filled"}
          autoFocus={!next}
        >
          Go to training
        </Button>
        {next && (
          <Button component={Link} to={`/cases/${next}/label?track=${track.id}`} autoFocus>
            Label the next case
          </Button>
        )}
      </Group>
    </>
  );
}
