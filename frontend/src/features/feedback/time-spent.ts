import type { Occurrence } from "@/lib/api/schema";
import { formatDuration } from "@/lib/format";

const secondsOf = (one: Occurrence) => one.metrics.duration_s;

export interface TimeSpent {
  label: string;
  seconds: number;
  text: string;
  longest: Occurrence;
}

/** What a case shows with no reference: each maneuver's time, the greatest first. */
export function timeSpent(occurrences: Occurrence[]): TimeSpent[] {
  const labels = [...new Set(occurrences.map(({ label }) => label))];
  const spent = labels.map((label) => {
    const goes = occurrences.filter((one) => one.label === label).sort((a, b) => secondsOf(a) - secondsOf(b));
    const [quickest, longest] = [goes[0]!, goes.at(-1)!];
    const seconds = goes.reduce((sum, one) => sum + secondsOf(one), 0);
    const each = [...new Set([quickest, longest].map((one) => formatDuration(secondsOf(one))))].join(" to ");
    const text =
      goes.length > 1 ? `${formatDuration(seconds)} in ${goes.length} goes of ${each}.` : `${each}, in one go.`;
    return { label, seconds, text, longest };
  });
  return spent.sort((a, b) => b.seconds - a.seconds);
}
