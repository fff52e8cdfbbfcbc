import { formatDuration } from "@/lib/format";
import { useUrlState } from "@/lib/url-state";

export const TIME = "duration_s";

/** Each metric's name, and what one case's value is. */
export const METRICS: Record<string, { name: string; meaning: string }> = {
  duration_s: { name: "Time", meaning: "A maneuver’s average time, or a phase’s total. Less is better." },
  path_length_m: { name: "Path length", meaning: "How far the tip travels each time. Less is better." },
  movements: { name: "Movements", meaning: "Separate movements each time. Fewer are better." },
  both_hands_share: {
    name: "Both hands",
    meaning: "The share of the active time in which both hands work. More is better.",
  },
  pause_share: { name: "Pauses", meaning: "The share of the time with every instrument still. Less is better." },
  repeated_attempts: { name: "Repeats", meaning: "Returns to an earlier step, each time. Fewer are better." },
  sparc: { name: "Smoothness", meaning: "The spectral arc length of the movements. Nearer 0 is smoother." },
  wrist_rotation_rad: { name: "Wrist rotation", meaning: "The angle turned each time. Less is better." },
  grip_actions: { name: "Grip actions", meaning: "Openings and closings each time. Fewer are better." },
};

/** The metric that the address asks for, or else time. */
export function useMetric(): string {
  const wanted = useUrlState()[0].get("metric");
  return wanted && Object.hasOwn(METRICS, wanted) ? wanted : TIME;
}

export function formatValue(value: number, unit: string, decimals: number): string {
  if (unit === "s" && value >= 59.95) return formatDuration(value);
  return withUnit(value.toFixed(decimals), unit);
}

export function withUnit(digits: string, unit: string): string {
  const number = digits.replace("-", "−");
  return ["", "%", "°"].includes(unit) ? number + unit : `${number} ${unit}`;
}
