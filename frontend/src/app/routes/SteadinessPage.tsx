import { Anchor, Button, Paper, Stack, Tabs } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { IconHourglass, IconWaveSine, IconX } from "@tabler/icons-react";
import { type CSSProperties, useEffect, useRef } from "react";
import { Link } from "react-router";
import { Loaded, Loading } from "@/components/Loaded";
import { SimulatedMark } from "@/components/Marks";
import { PlayMomentContext } from "@/components/MomentLink";
import { Notice } from "@/components/Notice";
import { onDemand } from "@/components/on-demand";
import { Page } from "@/components/Page";
import { titleOf } from "@/features/cases/api";
import { CasePlayer } from "@/features/player/CasePlayer";
import { type Player, usePlayer } from "@/features/player/player";
import type { Span } from "@/features/player/playhead";
import { Answer } from "@/features/tremor/Answer";
import { useSteadiness } from "@/features/tremor/api";
import { AmplitudeOverTime, AxisTable, Spectrum } from "@/features/tremor/Charts";
import { SourceChoice, sourceInQuery } from "@/features/tremor/SourceChoice";
import classes from "@/features/tremor/Tremor.module.css";
import { revisionOf } from "@/lib/api/jobs";
import type { Case, CaseSteadiness } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { formatClock, formatDate } from "@/lib/format";
import { useStore } from "@/lib/store";
import { useUrlState } from "@/lib/url-state";
import type { CaseData } from "./use-case-data";
import { WithCase } from "./WithCase";

const Predictors = onDemand(async () => (await import("@/features/tremor/Predictors")).Predictors);
const Groups = onDemand(async () => (await import("@/features/tremor/Groups")).Groups);

const SETTLING = 250; // milliseconds that a range must rest before it is measured
const TASKS = ["holding", "moving"] as const;
const STAGE = { "--stage-height": "240px", scrollMargin: 12 } as CSSProperties;

export function SteadinessPage() {
  return <WithCase>{(kase, data) => <OpenSteadiness kase={kase} data={data} />}</WithCase>;
}

function OpenSteadiness({ kase, data }: { kase: Case; data: CaseData }) {
  const [query, change] = useUrlState();
  const player = usePlayer(kase.duration);
  const [span] = useDebouncedValue(
    useStore(player.selection, (state) => state.span),
    SETTLING,
  );
  const task = TASKS.find((one) => one === query.get("task"));
  // What was said of one range does not hold for the next.
  useEffect(() => task && player.selection.subscribe(() => change({ task: null })), [player, task, change]);
  const report = useSteadiness(kase.id, revisionOf(data.jobs), {
    ...sourceInQuery(query),
    ...(span && { ...span, task }),
  });

  const summary = (
    <>
      <Anchor component={Link} to={`/cases/${kase.id}`} inherit underline="always">
        {titleOf(kase)}
      </Anchor>
      {["", ...[kase.participant_names.join(", "), formatDate(kase.date)].filter(Boolean)].join(" · ")}
    </>
  );
  const actions = report.data?.measurable && (
    <>
      {span && (
        <Button
          size="xs"
          variant="light"
          rightSection={<IconX size={14} aria-label="Measure the whole case" />}
          onClick={() => player.selection.choose(null)}
        >
          {formatClock(span.start, 1)} to {formatClock(span.end, 1)}
        </Button>
      )}
      <SourceChoice report={report.data} />
    </>
  );
  return (
    <Page
      title="Steadiness"
      marks={kase.simulated && <SimulatedMark />}
      summary={summary}
      actions={actions}
      width={1500}
    >
      <Loaded query={report} lines={8}>
        {(loaded) =>
          loaded.measurable ? (
            <Views
              kase={kase}
              data={data}
              player={player}
              span={span}
              report={loaded}
              isStale={report.isPlaceholderData}
            />
          ) : (
            <Unmeasurable kase={kase} report={loaded} />
          )
        }
      </Loaded>
    </Page>
  );
}

function Unmeasurable({ kase, report }: { kase: Case; report: CaseSteadiness }) {
  const back = (
    <Button component={Link} to={`/cases/${kase.id}`} variant="default">
      Back to the case
    </Button>
  );
  return (
    <Paper withBorder>
      {report.waiting ? (
        <Notice icon={IconHourglass} title="Getting the recordings ready">
          Their steadiness shows here as soon as they are read.
        </Notice>
      ) : (
        <Notice icon={IconWaveSine} title="No tremor measurement" action={back}>
          {report.notice}
        </Notice>
      )}
    </Paper>
  );
}

interface ViewProps {
  kase: Case;
  data: CaseData;
  player: Player;
  span: Span | null;
  report: CaseSteadiness;
  /** The report answers the question before this one. */
  isStale: boolean;
}

function Views(props: ViewProps) {
  const { kase, report } = props;
  const [query, change] = useUrlState();
  const { isStaff } = useSession();
  const stream = (report.source ?? report.sources[0])?.stream;
  const groups = isStaff && kase.procedure && stream ? { procedure: kase.procedure, stream } : null;
  const tab = ["predictors", groups && "generalised"].find((one) => one && one === query.get("tab")) ?? "tremor";
  return (
    <Tabs value={tab} onChange={(value) => change({ tab: value === "tremor" ? null : value })} keepMounted={false}>
      <Tabs.List mb="sm">
        <Tabs.Tab value="tremor">Tremor</Tabs.Tab>
        <Tabs.Tab value="predictors">Predictors</Tabs.Tab>
        {groups && <Tabs.Tab value="generalised">Generalised model</Tabs.Tab>}
      </Tabs.List>
      <Tabs.Panel value="tremor">
        <Tremor {...props} />
      </Tabs.Panel>
      <Tabs.Panel value="predictors">
        <PredictorsOfSource {...props} />
      </Tabs.Panel>
      {groups && (
        <Tabs.Panel value="generalised">
          <Groups {...groups} />
        </Tabs.Panel>
      )}
    </Tabs>
  );
}

function Tremor({ kase, data, player, span, report, isStale }: ViewProps) {
  const [, change] = useUrlState();
  const playerBox = useRef<HTMLDivElement>(null);
  const steadiness = report.figures?.steadiness;
  const usual = report.figures?.comparisons?.reference?.band_rms.median;

  function playMoment(moment: Span) {
    player.playhead.playMoment(moment);
    playerBox.current?.scrollIntoView({ block: "nearest" });
  }

  return (
    <PlayMomentContext value={playMoment}>
      <div className={classes.layout}>
        <Paper withBorder className="rows" aria-busy={isStale}>
          <Answer
            kase={kase}
            report={report}
            title={span ? "The chosen range" : "The whole case"}
            onRangeTask={span ? (task) => change({ task }) : undefined}
          />
        </Paper>
        <Stack gap={12}>
          {steadiness && (
            <Paper withBorder className="rows" aria-busy={isStale}>
              <AmplitudeOverTime amplitude={steadiness.band_over_time} usual={usual} />
              <div className={classes.pair}>
                <Spectrum steadiness={steadiness} />
                <AxisTable steadiness={steadiness} />
              </div>
            </Paper>
          )}
          <Paper withBorder ref={playerBox} style={STAGE}>
            <Loaded query={data.recordings} lines={6}>
              {(recordings) => (
                <CasePlayer
                  caseId={kase.id}
                  player={player}
                  recordings={recordings}
                  lanes={data.lanes}
                  videos={data.videos}
                />
              )}
            </Loaded>
          </Paper>
        </Stack>
      </div>
    </PlayMomentContext>
  );
}

function PredictorsOfSource({ kase, data, span, report: { source, figures, notice }, isStale }: ViewProps) {
  if (isStale || (!figures && !notice)) return <Loading lines={6} />;
  if (!source || !figures) {
    return (
      <Paper withBorder>
        <Notice icon={IconWaveSine} title="Nothing to model">
          {notice}
        </Notice>
      </Paper>
    );
  }
  const { person, stream, side } = source;
  const question = { case: kase.id, person: person ?? undefined, stream, side, ...span };
  return <Predictors question={question} others={figures.other_cases} revision={revisionOf(data.jobs)} />;
}
