import type { Box, BoxFrame } from "@/lib/api/schema";
import type { Span } from "../playhead";
import { nearestIndex } from "@/lib/search";

const WINDOW = 20; // seconds of boxes in one request
/** Seconds that a sample speaks for, each way. Samples are 0.2 s apart, and a longer gap has no boxes. */
const REACH = 0.15;
const EDGES = ["left", "top", "right", "bottom"] as const;

export function windowAt(time: number): number {
  return Math.floor(time / WINDOW);
}

/** With a margin, so that a window has the samples on both sides of each time in it. */
export function spanOf(window: number): Span {
  return { start: Math.max(window * WINDOW - 1, 0), end: (window + 1) * WINDOW + 1 };
}

export function endOf(window: number): number {
  return (window + 1) * WINDOW;
}

/** The nearest sample's boxes. One that is also in the sample on the other side of `time` glides toward it. */
export function boxesAt(frames: BoxFrame[], time: number): Box[] {
  const index = nearestIndex(frames.length, (at) => frames[at]!.time, time);
  const nearest = frames[index];
  if (!nearest || Math.abs(nearest.time - time) > REACH) return [];
  const other = frames[index + (time < nearest.time ? -1 : 1)];
  if (!other || Math.abs(other.time - nearest.time) > 2 * REACH) return nearest.boxes;
  const share = (time - nearest.time) / (other.time - nearest.time);
  return nearest.boxes.map((box) => {
    const [twin, rival] = other.boxes.filter(
      (one) => one.label === box.label && one.side === box.side && meet(one, box),
    );
    if (!twin || rival) return box;
    return { ...box, ...Object.fromEntries(EDGES.map((edge) => [edge, box[edge] + share * (twin[edge] - box[edge])])) };
  });
}

function meet(one: Box, other: Box): boolean {
  return one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
}
