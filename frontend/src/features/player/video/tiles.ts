import type { Span } from "../playhead";
import { firstIndex, nearestIndex } from "@/lib/search";

/** A stretch of the filmstrip, and the time of the key frame that stands for it. */
export interface Tile extends Span {
  time: number;
}

/** A tile's seconds are a power of this, so that a small change of zoom keeps the same pictures. */
const GROWTH = 2 ** (1 / 3);

/**
 * The tiles in view, each with the key frame nearest to its middle. At most `most` fit side by side. They lie on a
 * grid that starts at time 0, so panning changes no picture, and a cell with no key frame stays empty.
 */
export function tilesIn(keyFrames: number[], view: Span, most: number): Tile[] {
  if (most <= 0) return [];
  const seconds = GROWTH ** Math.ceil(Math.log((view.end - view.start) / most) / Math.log(GROWTH));
  const tiles: Tile[] = [];
  for (let cell = Math.floor(view.start / seconds); cell * seconds < view.end; cell++) {
    const [start, end] = [cell * seconds, (cell + 1) * seconds];
    const time = keyFrames[nearestIndex(keyFrames.length, (index) => keyFrames[index]!, (start + end) / 2)];
    if (time !== undefined && time >= start && time < end) tiles.push({ start, end, time });
  }
  return tiles;
}

const SAME_TIME = 0.01; // seconds; the address keeps the time to this

/** How many key frames lie at or before `time`. */
export function countReached(keyFrames: number[], time: number): number {
  return firstIndex(keyFrames.length, (index) => keyFrames[index]! > time + SAME_TIME);
}

export function stepKeyFrame(keyFrames: number[], time: number, direction: 1 | -1): number | undefined {
  return keyFrames[direction > 0 ? countReached(keyFrames, time) : countReached(keyFrames, time - 2 * SAME_TIME) - 1];
}
