import type { HandMetrics, Metrics } from "@/lib/api/schema";
import { formatPercent } from "@/lib/format";

export interface Column<Source> {
  name: string;
  unit?: string;
  meaning: string;
  /** Null where the recording cannot tell. */
  read: (source: Source) => number | null;
  format: (value: number) => string;
}

const fixed =
  (decimals: number, factor = 1) =>
  (value: number) =>
    (value * factor).toFixed(decimals).replace("-", "−");

export const HAND_COLUMNS: Column<HandMetrics>[] = [
  {
    name: "Path",
    unit: "cm",
    meaning: "How far the instrument's tip travelled.",
    read: (hand) => hand.path_length_m,
    format: fixed(1, 100),
  },
  {
    name: "Idle",
    meaning: "The share of the time in which the instrument stood still.",
    read: (hand) => hand.idle_share,
    format: formatPercent,
  },
  {
    name: "Wrist",
    unit: "°",
    meaning: "How far the wrist turned in all.",
    read: (hand) => hand.wrist_rotation_rad,
    format: fixed(0, 180 / Math.PI),
  },
  { name: "Grips", meaning: "Openings and closings of the jaws.", read: (hand) => hand.grip_actions, format: fixed(0) },
  {
    name: "Movements",
    meaning: "Separate movements of the instrument.",
    read: (hand) => hand.movements,
    format: fixed(0),
  },
  {
    name: "SPARC",
    meaning: "Smoothness by spectral arc length, per movement. Nearer 0 is smoother.",
    read: (hand) => hand.sparc,
    format: fixed(2),
  },
  {
    name: "Jerk",
    meaning: "Smoothness by log dimensionless jerk, per movement. Nearer 0 is smoother.",
    read: (hand) => hand.log_dimensionless_jerk,
    format: fixed(1),
  },
];

export const JOINT_COLUMNS: Column<Metrics>[] = [
  {
    name: "Both hands",
    meaning: "Of the time in which a hand moved, the share in which both did.",
    read: (metrics) => metrics.both_hands_share,
    format: formatPercent,
  },
  {
    name: "Pauses",
    meaning: "The share of the time in which no instrument moved.",
    read: (metrics) => metrics.pause_share,
    format: formatPercent,
  },
  {
    name: "Repeats",
    meaning: "Gestures that were attempted again.",
    read: (metrics) => metrics.repeated_attempts,
    format: fixed(0),
  },
];

export function headingOf({ name, unit }: { name: string; unit?: string }): string {
  return unit ? `${name} (${unit})` : name;
}

export function cellOf<Source>({ read, format }: Column<Source>, source: Source | undefined): string {
  const value = source === undefined ? null : read(source);
  return value === null ? "–" : format(value);
}

/** The columns that have something to say of a case. */
export function columnsFor(whole: Metrics) {
  const hands = Object.values(whole.hands);
  return {
    sides: Object.keys(whole.hands).sort(),
    byHand: HAND_COLUMNS.filter(({ read }) => hands.some((hand) => read(hand) !== null)),
    joint: JOINT_COLUMNS.filter(({ read }) => read(whole) !== null),
  };
}
