import { useMemo, useState } from "react";
import type { Plan } from "@/components/plan/FloorPlan";
import type { RoomFigures, RoomRecording } from "@/lib/api/schema";
import { useSelectedPeople } from "@/lib/room/selection";
import type { Player } from "../player";
import { type Shortcut, SHORTCUTS, useShortcuts } from "../shortcuts";
import type { Lane } from "../timeline/lanes";
import { Timeline } from "../timeline/Timeline";
import { Transport } from "../Transport";
import type { TrackSource } from "./api";
import { CameraWall } from "./CameraWall";
import { FloorReplay } from "./FloorReplay";
import { passageLane, presenceLane } from "./room-lanes";
import classes from "./Room.module.css";
import { RoomRows } from "./RoomRows";

const RATES = [0.5, 1, 2, 4, 8, 16]; // browsers play a video no faster
const KEYS: Shortcut[] = [
  ...SHORTCUTS,
  [["T"], "Show or hide the trails"],
  [["H"], "Show or hide the heat map"],
  [["B"], "Show or hide the boxes on the footage"],
];

interface RoomPlayerProps {
  source: TrackSource;
  player: Player;
  room: Plan;
  figures: RoomFigures;
  /** Empty for those who may not see the footage. */
  recordings: RoomRecording[];
  /** The case's phases, if it has any. */
  phases: Lane[];
}

/** The plan, the cameras, the headcount and the doors on one playhead. */
export function RoomPlayer({ source, player, room, figures, recordings, phases }: RoomPlayerProps) {
  const { selected } = useSelectedPeople(figures.people);
  const lanes = useMemo(() => [...phases, ...selected.map(presenceLane)], [phases, selected]);
  const passages = useMemo(() => passageLane(figures), [figures]);
  const [activeId, setActiveId] = useState<string>();
  const active = lanes.find(({ id }) => id === activeId);
  const steps = (active ?? passages).blocks;
  useShortcuts(player, steps, RATES);

  return (
    <>
      <div className={classes.stage}>
        <FloorReplay source={source} room={room} figures={figures} playhead={player.playhead} />
        {recordings.some(({ playback_url }) => playback_url) && (
          <CameraWall source={source} recordings={recordings} people={figures.people} playhead={player.playhead} />
        )}
      </div>
      <Transport player={player} lanes={[...phases, passages]} steps={steps} rates={RATES} shortcuts={KEYS} />
      <Timeline player={player} lanes={lanes} active={active} onActivate={({ id }) => setActiveId(id)}>
        <div className={classes.rows} onPointerDown={() => setActiveId(undefined)}>
          <RoomRows figures={figures} viewport={player.viewport} />
        </div>
      </Timeline>
    </>
  );
}
