import type { HandSignals, Signals } from "@/lib/api/schema";

const SIDES = ["left", "right", "single"] as const;

export type Side = (typeof SIDES)[number];

export function handsOf(signals: Signals): [Side, HandSignals][] {
  return SIDES.flatMap((side) => (signals.hands[side] ? [[side, signals.hands[side]] as [Side, HandSignals]] : []));
}
