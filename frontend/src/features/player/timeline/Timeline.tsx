import { type KeyboardEvent, type ReactNode, useCallback, useEffect, useRef } from "react";
import type { Player } from "../player";
import { type Painter, useCanvas } from "../use-canvas";
import { listenForGestures } from "./gestures";
import { LaneCanvas } from "./LaneCanvas";
import type { Lane } from "./lanes";
import { Needle } from "./Needle";
import { paintRuler } from "./painting";
import { RangeBand } from "./RangeBand";
import { Absence, Row } from "./Row";
import { Scrollbar } from "./Scrollbar";
import classes from "./Timeline.module.css";

interface TimelineProps {
  player: Player;
  lanes: Lane[];
  /** The track that the segment keys step along. */
  active: Lane | undefined;
  onActivate: (lane: Lane) => void;
  /** Whether a range can be chosen here. */
  selects?: boolean;
  /** A row above the tracks. */
  first?: ReactNode;
  /** More rows under the tracks. */
  children?: ReactNode;
}

export function Timeline({ player, lanes, active, onActivate, selects = false, first, children }: TimelineProps) {
  const { playhead, viewport } = player;
  const rows = useRef<HTMLDivElement>(null);
  const painter: Painter = useCallback((sheet) => () => paintRuler(sheet, viewport.state), [viewport]);
  const ruler = useCanvas(painter, viewport);

  useEffect(() => listenForGestures(rows.current!, player, selects), [player, selects]);

  function onKeyDown(event: KeyboardEvent) {
    const filled = lanes.filter((lane) => lane.blocks.length > 0);
    const neighbour = (step: number) => filled[filled.findIndex((lane) => lane === active) + step];
    if (event.key === "Home") playhead.seek(-Infinity);
    else if (event.key === "End") playhead.seek(Infinity);
    else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      const lane = neighbour(event.key === "ArrowUp" ? -1 : 1);
      if (lane) onActivate(lane);
    } else return;
    event.preventDefault();
  }

  return (
    <div className={classes.root}>
      <div ref={rows} className={classes.rows} tabIndex={0} role="region" aria-label="Timeline" onKeyDown={onKeyDown}>
        <Row>
          <canvas ref={ruler} className={classes.ruler} data-scrub="ruler" aria-hidden />
        </Row>
        {first}
        {lanes.map((lane) => (
          <div key={lane.id} onPointerDown={() => lane.blocks.length > 0 && onActivate(lane)}>
            <Row name={lane.name} note={lane.source} active={lane === active}>
              {lane.absence ? <Absence>{lane.absence}</Absence> : <LaneCanvas lane={lane} viewport={viewport} />}
            </Row>
          </div>
        ))}
        {children}
        <Needle player={player} />
        {selects && <RangeBand player={player} />}
      </div>
      <Scrollbar viewport={viewport} />
    </div>
  );
}
