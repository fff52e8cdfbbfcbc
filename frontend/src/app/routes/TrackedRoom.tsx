import { Paper, Tabs, Text } from "@mantine/core";
import { useDidUpdate } from "@mantine/hooks";
import { type ReactNode, useCallback, useMemo, useRef } from "react";
import { PlayMomentContext } from "@/components/MomentLink";
import { JobList } from "@/features/jobs/JobList";
import { usePlayer } from "@/features/player/player";
import type { Span } from "@/features/player/playhead";
import { RoomPlayer } from "@/features/player/room/RoomPlayer";
import { trackLanes } from "@/features/player/timeline/case-lanes";
import { RoomSummary } from "@/features/staff/RoomSummary";
import { StaffList } from "@/features/staff/StaffList";
import { TrackEditing } from "@/features/staff/TrackEditing";
import { TrafficTables } from "@/features/staff/TrafficTables";
import { ZoneTable } from "@/features/staff/ZoneTable";
import type { Tracked } from "@/lib/api/room";
import type { Case } from "@/lib/api/schema";
import { useUrlState } from "@/lib/url-state";
import page from "./CasePage.module.css";
import classes from "./TrackedRoom.module.css";
import type { CaseData } from "./use-case-data";

interface TrackedRoomProps {
  kase: Case;
  data: CaseData;
  tracking: Tracked;
  /** The cameras' files, for those who may see them. */
  cameras: ReactNode;
}

/** The answer in words, the replay, the people, and the tables behind them. */
export function TrackedRoom({ kase, data, tracking, cameras }: TrackedRoomProps) {
  const { version, room: plan, recordings, figures } = tracking;
  const player = usePlayer(figures.end, figures.start);
  const playerBox = useRef<HTMLDivElement>(null);
  const playMoment = useCallback(
    (moment: Span) => {
      player.playhead.playMoment(moment);
      playerBox.current?.scrollIntoView({ block: "nearest" });
    },
    [player],
  );
  const [results, tracks] = [data.results.data, data.tracks];
  const phases = useMemo(() => {
    const lanes = results ? trackLanes(results.recognition, results.timelines, tracks) : [];
    return lanes.filter(
      ({ id, blocks }) => blocks.length && tracks.some((one) => one.id === id && one.kind === "phase"),
    );
  }, [results, tracks]);

  const tabs = [
    { value: "doors", name: "Entries and exits", panel: <TrafficTables figures={figures} /> },
    { value: "zones", name: "Zones and distance", panel: <ZoneTable figures={figures} /> },
    { value: "cameras", name: "Cameras", panel: cameras },
    { value: "jobs", name: "Jobs", panel: cameras && <JobList jobs={data.jobs} canChange /> },
  ];
  return (
    <PlayMomentContext value={playMoment}>
      <div className={`${page.layout} ${classes.layout}`}>
        <aside className={classes.side} aria-label="Findings">
          <Paper withBorder className={classes.summary}>
            <RoomSummary figures={figures} />
          </Paper>
          <Paper withBorder className={classes.people} hidden={figures.people.length === 0}>
            <StaffList figures={figures}>
              <TrackEditing caseId={kase.id} room={tracking} playhead={player.playhead} />
            </StaffList>
          </Paper>
        </aside>
        <Paper withBorder className={page.player} ref={playerBox}>
          <RoomPlayer
            source={{ caseId: kase.id, version: JSON.stringify([version, plan]) }}
            player={player}
            room={plan}
            figures={figures}
            recordings={recordings}
            phases={phases}
          />
        </Paper>
        <Details
          tabs={tabs.filter(({ panel }) => Boolean(panel))}
          note={!cameras && "The footage is for admins only."}
        />
      </div>
    </PlayMomentContext>
  );
}

function Details({ tabs, note }: { tabs: { value: string; name: string; panel: ReactNode }[]; note: ReactNode }) {
  const [query, change] = useUrlState();
  const box = useRef<HTMLDivElement>(null);
  useDidUpdate(() => void box.current?.scrollIntoView({ block: "nearest" }), [query.get("tab")]);
  return (
    <Paper withBorder className={page.details} ref={box}>
      <Tabs value={query.get("tab")} onChange={(tab) => change({ tab })} allowTabDeactivation keepMounted={false}>
        <Tabs.List className={page.tabs} aria-label="Details">
          {tabs.map(({ value, name }) => (
            <Tabs.Tab key={value} value={value} px="sm" py={11} fw={500}>
              {name}
            </Tabs.Tab>
          ))}
          <Text size="xs" c="dimmed" m="auto 12px auto auto" visibleFrom="sm">
            {note}
          </Text>
        </Tabs.List>
        {tabs.map(({ value, panel }) => (
          <Tabs.Panel key={value} value={value}>
            {panel}
          </Tabs.Panel>
        ))}
      </Tabs>
    </Paper>
  );
}
