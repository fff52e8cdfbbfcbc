import { Anchor, Button, Loader } from "@mantine/core";
import { IconFlame, IconRoute } from "@tabler/icons-react";
import { type MouseEvent, useCallback } from "react";
import { FloorPlan, type Plan, planFrame } from "@/components/plan/FloorPlan";
import type { RoomFigures } from "@/lib/api/schema";
import { formatCount } from "@/lib/format";
import { useSelectedPeople } from "@/lib/room/selection";
import { useStore } from "@/lib/store";
import { useUrlState } from "@/lib/url-state";
import type { Playhead } from "../playhead";
import { useKeys } from "../shortcuts";
import { type Painter, useCanvas } from "../use-canvas";
import { type TrackSource, useHeat, useTrails } from "./api";
import { countAt } from "./headcount";
import { HEAT_COLOUR, heatPainter, paintPerson, paintTrail, RADIUS } from "./painting";
import classes from "./Room.module.css";
import { walkersAt } from "./trails";

const FAINT = 0.3; // the opacity of those who are not selected

interface FloorReplayProps {
  source: TrackSource;
  room: Plan;
  figures: RoomFigures;
  playhead: Playhead;
}

/** The plan, with everyone where they were at the playhead. */
export function FloorReplay({ source, room, figures, playhead }: FloorReplayProps) {
  const [query, change] = useUrlState();
  const [showsTrails, showsHeat] = [query.get("trails") !== "off", query.get("heat") === "on"];
  const toggleTrails = () => change({ trails: showsTrails ? "off" : null });
  const toggleHeat = () => change({ heat: showsHeat ? null : "on" });
  useKeys({ t: toggleTrails, h: toggleHeat });

  const { people } = figures;
  const { selected, toggle } = useSelectedPeople(people);
  const lone = selected.length === 1 ? selected[0] : undefined;
  const heat = useHeat(source, lone?.id, showsHeat);
  const replay = useTrails(source, playhead);

  const [tracks, cells] = [replay.data, showsHeat ? heat.data : undefined];
  const painter: Painter = useCallback(
    (sheet) => {
      const frame = planFrame(room, sheet.width, sheet.height);
      const paintHeat = cells && heatPainter(sheet, frame, cells);
      const roles = new Map(people.map(({ id, role, name }) => [id, role && name]));
      const opacityOf = (person: number) => (!selected.length || selected.some(({ id }) => id === person) ? 1 : FAINT);
      return () => {
        const walkers = tracks ? walkersAt(tracks, playhead.state.time) : [];
        paintHeat?.();
        if (showsTrails) for (const one of walkers) paintTrail(sheet, frame, one, opacityOf(one.person));
        for (const one of walkers) paintPerson(sheet, frame, one, roles.get(one.person) ?? "", opacityOf(one.person));
      };
    },
    [room, cells, people, selected, tracks, showsTrails, playhead],
  );
  const canvas = useCanvas(painter, playhead);

  function pick({ currentTarget, clientX, clientY }: MouseEvent) {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    const frame = planFrame(room, width, height);
    const hit = (tracks ? walkersAt(tracks, playhead.state.time) : []).findLast(({ place }) => {
      const [x, y] = frame.toScreen(place);
      return Math.hypot(left + x - clientX, top + y - clientY) <= RADIUS + 4;
    });
    if (hit) toggle(hit.person);
  }

  const failed = [replay, ...(showsHeat ? [heat] : [])].find(({ error }) => error);
  const layers = [
    { name: "Trails", key: "T", icon: IconRoute, isOn: showsTrails, onClick: toggleTrails },
    { name: "Heat map", key: "H", icon: IconFlame, isOn: showsHeat, onClick: toggleHeat },
  ];
  return (
    <div className={classes.replay}>
      <div className={classes.bar}>
        <Presence figures={figures} playhead={playhead} />
        {(replay.isLoading || heat.isFetching) && <Loader size={12} aria-label="Loading the tracks" />}
        <span className={classes.layers}>
          {layers.map(({ name, key, icon: Picture, isOn, onClick }) => (
            <Button
              key={name}
              variant={isOn ? "light" : "subtle"}
              color={isOn ? undefined : "gray"}
              size="compact-xs"
              h={26}
              leftSection={<Picture size={14} />}
              title={`${name} (${key})`}
              aria-pressed={isOn}
              onMouseDown={(event) => event.preventDefault()} // it would take the focus, and with it the space bar
              onClick={onClick}
            >
              {name}
            </Button>
          ))}
        </span>
      </div>
      <div className={classes.floor}>
        <FloorPlan room={room} />
        <canvas ref={canvas} role="img" aria-label="People on the plan" onClick={pick} />
        {failed && (
          <p className={classes.failure} role="alert">
            The tracks did not load. {failed.error?.message}{" "}
            <Anchor component="button" inherit onClick={() => void failed.refetch()}>
              Try again
            </Anchor>
          </p>
        )}
      </div>
      {showsHeat && (
        <div className={classes.key}>
          Time spent by {lone?.name ?? "everyone"}, in the whole case: less
          <i style={{ background: `linear-gradient(to right, transparent, ${HEAT_COLOUR})` }} />
          more
        </div>
      )}
    </div>
  );
}

function Presence({ figures, playhead }: { figures: RoomFigures; playhead: Playhead }) {
  const count = useStore(playhead, ({ time }) => countAt(figures.headcount, time));
  return (
    <b>{count === null ? "No recording at this time" : `${formatCount(count, "person", "people")} in the room`}</b>
  );
}
