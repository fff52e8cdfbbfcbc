import { Anchor, Badge, Button } from "@mantine/core";
import { Link, useParams } from "react-router";
import { Loaded } from "@/components/Loaded";
import { Page } from "@/components/Page";
import { NotFound } from "@/components/Refusals";
import { Clearing } from "@/features/blanking/Clearing";
import { titleOf } from "@/features/cases/api";
import { clearingPage, nameOf } from "@/features/recordings/api";
import type { Case, Job, Recording } from "@/lib/api/schema";
import { WIDTH, WithCase } from "./WithCase";

export function ClearingPage() {
  return (
    <WithCase>
      {(kase, { recordings, jobs }) => (
        <Loaded query={recordings} lines={8}>
          {(loaded) => <OpenClearing kase={kase} recordings={loaded} jobs={jobs} />}
        </Loaded>
      )}
    </WithCase>
  );
}

function OpenClearing({ kase, recordings, jobs }: { kase: Case; recordings: Recording[]; jobs: Job[] }) {
  const { recording: id } = useParams();
  const recording = recordings.find((one) => one.id === id && one.kind === "video");
  if (!recording) return <NotFound title="This case has no such video">It may have been deleted.</NotFound>;
  const next = recordings.find(
    (one) => one !== recording && one.needs_clearing && !one.is_blanking && one.playback_url,
  );
  const isOpen = !recording.needs_clearing && !recording.is_blanking;
  const summary = (
    <>
      <Anchor component={Link} to={`/cases/${kase.id}`} inherit underline="always">
        {titleOf(kase)}
      </Anchor>
      {` · ${nameOf(recording)}`}
    </>
  );
  const actions = (
    <>
      {next && (
        <Button component={Link} to={clearingPage(next)} size="xs" variant={isOpen ? "filled" : "default"}>
          Next video to clear
        </Button>
      )}
      <Button component={Link} to={`/cases/${kase.id}`} size="xs" variant="default">
        Back to the case
      </Button>
    </>
  );
  const state = <Badge color="gray">{isOpen ? "Open to all who see the case" : "Not cleared"}</Badge>;
  return (
    <Page title="Clear the footage" marks={state} summary={summary} actions={actions} width={WIDTH}>
      <Clearing key={recording.id} recording={recording} jobs={jobs} />
    </Page>
  );
}
