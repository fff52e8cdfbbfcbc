import { Anchor, Button, Group, Paper } from "@mantine/core";
import { IconArrowsDiff } from "@tabler/icons-react";
import { type ReactNode, useCallback, useMemo, useRef } from "react";
import { Link } from "react-router";
import { Loaded } from "@/components/Loaded";
import { SimulatedMark } from "@/components/Marks";
import { PlayMomentContext } from "@/components/MomentLink";
import { Notice } from "@/components/Notice";
import { Page } from "@/components/Page";
import { titleOf } from "@/features/cases/api";
import { AgreementByLabel, AgreementSummary, Differences } from "@/features/labels/AgreementFindings";
import { useAgreement, useAllTimelines } from "@/features/labels/api";
import { ImportLabels } from "@/features/labels/ImportLabels";
import { PairChoice } from "@/features/labels/PairChoice";
import { choosePair } from "@/features/labels/pairs";
import { CasePlayer } from "@/features/player/CasePlayer";
import { usePlayer } from "@/features/player/player";
import type { Span } from "@/features/player/playhead";
import { trackLanes } from "@/features/player/timeline/case-lanes";
import { spanLane } from "@/features/player/timeline/lanes";
import { useProcedures } from "@/lib/api/directory";
import { revisionOf } from "@/lib/api/jobs";
import type { Case, Timeline, Track } from "@/lib/api/schema";
import { formatDuration } from "@/lib/format";
import { useUrlState } from "@/lib/url-state";
import classes from "./CasePage.module.css";
import type { CaseData } from "./use-case-data";
import { WIDTH, WithCase } from "./WithCase";

const DIFFERENCE = "#7d8893"; // grey, so that it looks like no label

interface OfCase {
  kase: Case;
  data: CaseData;
}

export function AgreementPage() {
  return <WithCase>{(kase, data) => <Agreement kase={kase} data={data} />}</WithCase>;
}

function Agreement({ kase, data }: OfCase) {
  const [query] = useUrlState();
  const timelines = useAllTimelines(kase.id, revisionOf(data.jobs));
  const procedures = useProcedures();
  const back = (
    <Anchor component={Link} to={`/cases/${kase.id}?tab=timelines`} inherit>
      {titleOf(kase)}
    </Anchor>
  );

  function content(loaded: Timeline[]): ReactNode {
    const pair = choosePair(query, data.tracks, loaded);
    const { first, second } = pair ?? {};
    return (
      <>
        {pair && <PairChoice pair={pair} tracks={data.tracks} />}
        {pair && first && second ? (
          <Comparison kase={kase} data={data} track={pair.track} first={first} second={second} />
        ) : (
          <TooFew kase={kase} track={pair?.track} />
        )}
      </>
    );
  }

  return (
    <Page title="Agreement between timelines" marks={kase.simulated && <SimulatedMark />} summary={back} width={WIDTH}>
      <Loaded query={procedures}>{() => <Loaded query={timelines}>{content}</Loaded>}</Loaded>
    </Page>
  );
}

function TooFew({ kase, track }: { kase: Case; track: Track | undefined }) {
  const actions = track && (
    <Group gap="xs">
      <Button component={Link} to={`/cases/${kase.id}/label?track=${track.id}`} size="xs">
        Label it
      </Button>
      <ImportLabels caseId={kase.id} tracks={[track]} />
    </Group>
  );
  return (
    <Paper withBorder>
      <Notice icon={IconArrowsDiff} title="This needs two timelines of one track" action={actions}>
        {track
          ? "Have a colleague label this case too, or import their labels. Earlier timelines are kept."
          : "Give this case a procedure that has a track, and label it."}
      </Notice>
    </Paper>
  );
}

function Comparison({
  kase,
  data,
  track,
  first,
  second,
}: OfCase & { track: Track; first: Timeline; second: Timeline }) {
  const player = usePlayer(kase.duration);
  const playerBox = useRef<HTMLDivElement>(null);
  const agreement = useAgreement(first.id, second.id, revisionOf(data.jobs));
  const recognition = data.results.data?.recognition;
  const differences = agreement.data?.differences;

  const lanes = useMemo(() => {
    const own = [first, second].flatMap((timeline, index) =>
      (recognition ? trackLanes(recognition, [timeline], [track]) : [])
        .filter(({ id }) => id === track.id)
        .map((lane) => ({ ...lane, id: timeline.id, name: "AB".charAt(index), source: timeline.source_name })),
    );
    const inOrder = differences?.toSorted((one, other) => one.start - other.start) ?? [];
    const lane = spanLane("Differences", DIFFERENCE, inOrder);
    return [
      ...own,
      { ...lane, blocks: lane.blocks.map((one) => ({ ...one, name: formatDuration(one.end - one.start) })) },
    ];
  }, [recognition, track, first, second, differences]);

  const play = useCallback(
    (moment: Span) => {
      player.playhead.playMoment(moment);
      playerBox.current?.scrollIntoView({ block: "nearest" });
    },
    [player],
  );

  return (
    <PlayMomentContext value={play}>
      <div className={classes.layout}>
        <Paper withBorder className={classes.player} ref={playerBox}>
          <Loaded query={data.recordings} lines={8}>
            {(recordings) => (
              <CasePlayer caseId={kase.id} player={player} recordings={recordings} lanes={lanes} videos={data.videos} />
            )}
          </Loaded>
        </Paper>
        <Paper withBorder className={`${classes.advice} rows`}>
          <Loaded query={agreement} lines={8}>
            {(loaded) => (
              <>
                <AgreementSummary agreement={loaded} />
                <Differences agreement={loaded} track={track} />
              </>
            )}
          </Loaded>
        </Paper>
        {agreement.data && (
          <Paper withBorder className={classes.details}>
            <AgreementByLabel agreement={agreement.data} track={track} />
          </Paper>
        )}
      </div>
    </PlayMomentContext>
  );
}
