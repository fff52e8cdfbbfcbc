import type { Zone } from "@/lib/api/schema";
import { boundsOf, type Frame, middleOf, outline, type Point } from "@/lib/room/frame";
import classes from "./FloorPlan.module.css";

const LETTER = 6; // pixels, about
const NEAR = 10; // pixels

/** Where a zone's name goes: in its top left corner, if it has one, since people stand in the middle. */
function placeOfName(name: string, corners: Point[]): string {
  const bounds = boundsOf(corners);
  const [[left, top], [right, bottom], [x, y]] = [bounds.min, bounds.max, middleOf(bounds)];
  const spare = right - left - name.length * LETTER;
  if (spare < 0 && right - left < bottom - top) return `translate(${x},${y}) rotate(-90)`; // a door in a side wall
  const hasCorner = corners.some(([across, down]) => Math.hypot(across - left, down - top) < NEAR);
  return spare > NEAR && hasCorner
    ? `translate(${x - spare / 2 + 3},${Math.min(top + 11, y)})`
    : `translate(${x},${y})`;
}

export function ZoneShape({ zone, frame }: { zone: Zone; frame: Frame }) {
  if (zone.outline.length === 0) return null;
  return (
    <g className={classes.zone} data-kind={zone.kind}>
      <polygon points={outline(zone.outline, frame)} />
      <text transform={placeOfName(zone.name, zone.outline.map(frame.toScreen))}>{zone.name}</text>
    </g>
  );
}
