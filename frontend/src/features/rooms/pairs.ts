import type { Point } from "@/lib/room/frame";

/** A place as its two fields hold it: a number each, or the text of one that is still being typed. */
export type Typed = [x: number | string, y: number | string];

/** One spot of the floor: where it is in a camera's picture, and where on the plan. */
export interface Pair {
  pixel: Typed;
  floor: Typed;
}

export type Side = keyof Pair;

export const FEWEST_PAIRS = 4;
export const NO_PAIR: Pair = { pixel: ["", ""], floor: ["", ""] };

export function pointOf(typed: Typed): Point | null {
  const point = typed.map((value) => (value === "" ? NaN : Number(value))) as Point;
  return point.every(Number.isFinite) ? point : null;
}

/** A click completes the first pair that lacks its side, so the two sides can be clicked in turn or one by one. */
export function withClick(pairs: Pair[], side: Side, point: Point): Pair[] {
  const open = pairs.findIndex((pair) => !pointOf(pair[side]));
  return open < 0 ? [...pairs, { ...NO_PAIR, [side]: point }] : withPlace(pairs, open, side, point);
}

export function withPlace(pairs: Pair[], index: number, side: Side, place: Typed): Pair[] {
  return pairs.with(index, { ...pairs[index]!, [side]: place });
}

/** The pairs that have both places, each with its index among all. */
export function completePairs(pairs: Pair[]): { index: number; pixel: Point; floor: Point }[] {
  return pairs.flatMap((pair, index) => {
    const [pixel, floor] = [pointOf(pair.pixel), pointOf(pair.floor)];
    return pixel && floor ? [{ index, pixel, floor }] : [];
  });
}

/** What to do next, or null when there are enough pairs and none is half made. */
export function nextStep(pairs: Pair[]): string | null {
  const half = pairs.findIndex(({ pixel, floor }) => !pointOf(pixel) !== !pointOf(floor));
  if (half >= 0) return `Now mark point ${half + 1} ${pointOf(pairs[half]!.pixel) ? "on the plan" : "in the picture"}.`;
  const lacking = FEWEST_PAIRS - completePairs(pairs).length;
  if (lacking === FEWEST_PAIRS) return "Click a spot of the floor in the picture, then the same spot on the plan.";
  return lacking > 0 ? `Mark at least ${lacking} more, spread widely over the floor.` : null;
}
