import { formatClock } from "@/lib/format";
import type { Span } from "../playhead";

const STEPS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600]; // seconds
const SPACING = 64; // the fewest pixels between two marks

/** Round times to mark on a ruler `width` pixels wide. */
export function ticks(view: Span, width: number): { time: number; text: string }[] {
  const least = ((view.end - view.start) * SPACING) / width;
  const step = STEPS.find((candidate) => candidate >= least) ?? Math.ceil(least / 3600) * 3600;
  const first = Math.ceil(view.start / step);
  return Array.from({ length: Math.floor(view.end / step) - first + 1 }, (_, index) => {
    const time = (first + index) * step;
    return { time, text: formatClock(time, step < 1 ? 1 : 0) };
  });
}
