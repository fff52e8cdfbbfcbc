import { Alert, Anchor, Badge, Button, NativeSelect, Paper } from "@mantine/core";
import { IconCheck, IconEyeOff, IconHistory } from "@tabler/icons-react";
import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { Link } from "react-router";
import { SimulatedMark } from "@/components/Marks";
import { Page } from "@/components/Page";
import { titleOf } from "@/features/cases/api";
import { Approval } from "@/features/editor/Approval";
import { Collisions } from "@/features/editor/Collisions";
import { Editor } from "@/features/editor/editor";
import { Revisions } from "@/features/editor/Revisions";
import { SaveStatus, SaveTrouble } from "@/features/editor/SaveStatus";
import type { SharedDraft } from "@/features/editor/shared-draft";
import { StartAgain } from "@/features/editor/StartAgain";
import { usePlayer } from "@/features/player/player";
import type { Case, Track } from "@/lib/api/schema";
import { capitalize } from "@/lib/format";
import { useStore } from "@/lib/store";
import { useUrlState } from "@/lib/url-state";
import classes from "./LabelPage.module.css";
import { LabelPlayer } from "./LabelPlayer";
import type { CaseData } from "./use-case-data";
import { WIDTH } from "./WithCase";

interface WorkspaceProps {
  kase: Case;
  data: CaseData;
  track: Track;
  draft: SharedDraft;
}

/** The page of an open draft. */
export function LabelWorkspace({ kase, data, track, draft }: WorkspaceProps) {
  const player = usePlayer(kase.duration);
  const [editor] = useState(() => new Editor(draft, player));
  useEffect(() => editor.follow(), [editor]);
  useFreshCase(editor, track);
  const [query, change] = useUrlState();
  const [dialog, setDialog] = useState<"approve" | "restart" | null>(null);
  const approved = useStore(draft, (state) => state.approved);
  const listsRevisions = query.has("revisions");
  const shown = /^\d{1,9}$/.test(query.get("revisions") ?? "") ? Number(query.get("revisions")) : null;
  const current = data.results.data?.timelines.find((timeline) => timeline.track === track.id);
  const isHidden = data.recordings.data?.some(
    (one) => one.kind === "video" && one.status === "ready" && !one.playback_url,
  );

  function open(which: "approve" | "restart") {
    editor.stop();
    player.playhead.pause();
    setDialog(which);
  }

  const marks = (
    <>
      <Badge color={approved ? "green" : "gray"}>{approved ? "Approved" : "Draft"}</Badge>
      {kase.simulated && <SimulatedMark />}
    </>
  );
  const until = current
    ? `Until you approve, ${current.approved ? "feedback and training keep the timeline approved before" : "the case keeps its present timeline"}.`
    : "The case gets this timeline when you approve it.";
  const summary = (
    <>
      <Anchor component={Link} to={`/cases/${kase.id}`} inherit underline="always">
        Back to the case
      </Anchor>{" "}
      · {approved ? "Feedback and training use this timeline." : until}
    </>
  );
  const actions = (
    <>
      <SaveStatus draft={draft} />
      {data.tracks.length > 1 && (
        <NativeSelect
          aria-label="Track"
          size="xs"
          data={data.tracks.map(({ id, name }) => ({ value: id, label: capitalize(name) }))}
          value={track.id}
          onChange={(event) => change({ track: event.target.value, revisions: null })}
        />
      )}
      <Button variant="default" size="xs" onClick={() => open("restart")}>
        Start again
      </Button>
      <Button
        variant="default"
        size="xs"
        leftSection={<IconHistory size={14} />}
        aria-expanded={listsRevisions}
        onClick={() => change({ revisions: listsRevisions ? null : "all" })}
      >
        Revisions
      </Button>
      <Button size="xs" leftSection={<IconCheck size={14} />} disabled={approved} onClick={() => open("approve")}>
        Approve
      </Button>
    </>
  );

  return (
    <Page title={`Labelling: ${titleOf(kase)}`} marks={marks} summary={summary} actions={actions} width={WIDTH}>
      {isHidden && (
        <Alert color="gray" py={6} mb="xs" icon={<IconEyeOff size={18} />}>
          This case’s video may show a patient, so you see it only once its uploader or an admin has cleared it.
        </Alert>
      )}
      <div className={classes.layout}>
        <Paper withBorder>
          <LabelPlayer kase={kase} data={data} track={track} editor={editor} player={player} shown={shown} />
        </Paper>
        {listsRevisions && (
          <Revisions
            editor={editor}
            shown={shown}
            onShow={(number) => change({ revisions: String(number ?? "all") })}
            onClose={() => change({ revisions: null })}
          />
        )}
      </div>
      <div className={classes.news}>
        <SaveTrouble draft={draft} />
        <Collisions editor={editor} labels={track.labels} />
      </div>
      {dialog === "approve" && <Approval draft={draft} kase={kase} track={track} onClose={() => setDialog(null)} />}
      {dialog === "restart" && (
        <StartAgain editor={editor} caseId={kase.id} trackId={track.id} onClose={() => setDialog(null)} />
      )}
    </Page>
  );
}

/** Fetches the case again when its footage has moved or its labels have changed, which the draft is first to show. */
function useFreshCase(editor: Editor, track: Track): void {
  const client = useQueryClient();
  const sweeps = useStore(editor.draft, (state) => state.sweeps);
  const known = new Set(track.labels.map(({ id }) => id));
  const unknown = useStore(editor.draft, ({ segments }) => segments.find(({ label }) => !known.has(label))?.label);
  useEffect(() => {
    if (sweeps > 1 || unknown) void client.invalidateQueries();
  }, [client, sweeps, unknown]);
}
