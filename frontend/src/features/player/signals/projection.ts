import type { HandSignals, Signals } from "@/lib/api/schema";
import { firstIndex } from "@/lib/search";
import { extent } from "./traces";

export const PLANES = ["xy", "xz", "yz"] as const;

export type Plane = (typeof PLANES)[number];
export type Point = [x: number, y: number];

export interface Projection {
  pixelsPerMetre: number;
  /** Where a sample lies on the canvas; null at a break. */
  place: (hand: HandSignals, index: number) => Point | null;
}

interface Frame {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Centres all hands in the frame, seen on one plane, with the same scale along both of its axes. */
export function fit(bySide: Signals["hands"], plane: Plane, frame: Frame): Projection {
  const [across, up] = [...plane] as ["x" | "y", "y" | "z"];
  const hands = Object.values(bySide);
  // Recorders' axes point any way, so the plane is seen from the side that puts the left instrument on the left.
  const middle = (hand: HandSignals) => extent(hand[across], 0.49)[0];
  const direction = bySide.left && bySide.right && middle(bySide.left) > middle(bySide.right) ? -1 : 1;
  const [left, right] = extent(hands.flatMap((hand) => hand[across]));
  const [bottom, top] = extent(hands.flatMap((hand) => hand[up]));
  const least = 1e-4; // metres, for an instrument that never moves
  const pixelsPerMetre = Math.min(
    frame.width / Math.max(right - left, least),
    frame.height / Math.max(top - bottom, least),
  );
  return {
    pixelsPerMetre,
    place(hand, index) {
      const a = hand[across][index] ?? null;
      const b = hand[up][index] ?? null;
      if (a === null || b === null) return null;
      return [
        frame.left + frame.width / 2 + (a - (left + right) / 2) * pixelsPerMetre * direction,
        frame.top + frame.height / 2 - (b - (bottom + top) / 2) * pixelsPerMetre,
      ];
    },
  };
}

/** The instrument's place at a time, between two samples; null in a break and outside the recording. */
export function placeAt({ place }: Projection, hand: HandSignals, time: number): Point | null {
  const after = firstIndex(hand.time.length, (index) => hand.time[index]! >= time);
  const to = place(hand, after);
  if (hand.time[after] === time) return to;
  const from = place(hand, after - 1);
  if (!from || !to) return null;
  const share = (time - hand.time[after - 1]!) / (hand.time[after]! - hand.time[after - 1]!);
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}
