import type { PairAlignment, Showing, TimeLoss } from "@/lib/api/schema";
import { formatDuration } from "@/lib/format";

const CLOSE = 0.1; // of the reference's time
const GOOD_PART = 0.3;

export const secondsOf = ({ start, end }: { start: number; end: number }) => end - start;

export function methodOf({ clues, overlay }: PairAlignment): string {
  if (clues.length === 0) {
    return "Stretched evenly: the two share neither instrument motion nor finer labels, so only their ends are sure to match.";
  }
  const names = { motion: "the instruments’ motion", segments: "the finer labels" };
  const mirror = overlay?.mirrored ? " Their dominant hands differ, so the reference’s paths are mirrored." : "";
  return `The reference speeds up and waits to stay in step, by ${clues.map((clue) => names[clue]).join(" and ")}.${mirror}`;
}

export function difference(own: Showing, reference: Showing): string {
  const more = secondsOf(own) - secondsOf(reference);
  if (!own.complete || !reference.complete) return "Someone else did a part of it, so the times do not compare";
  if (Math.abs(more) <= CLOSE * secondsOf(reference)) return "About as long as the reference";
  return `${formatDuration(Math.abs(more))} ${more > 0 ? "longer" : "shorter"} than the reference`;
}

/** The finer labels that each take up a good part of a loss, in order of time. */
export function stepsOf(loss: TimeLoss, { steps }: Showing): string[] {
  const seconds = new Map<string, number>();
  for (const { label, start, end } of steps) {
    const shared = Math.min(end, loss.end) - Math.max(start, loss.start);
    if (shared > 0) seconds.set(label, (seconds.get(label) ?? 0) + shared);
  }
  return [...seconds].filter(([, shared]) => shared >= GOOD_PART * secondsOf(loss)).map(([label]) => label);
}

export const lostIn = (loss: TimeLoss) => secondsOf(loss) - loss.reference_seconds;
