import { formatClock } from "@/lib/format";

export interface Stretch {
  start: number;
  end: number;
}

export interface Segment extends Stretch {
  name: string;
  colour?: string;
}

/** What one tap marks: a phase or a step, each time that a label occurs, or a stretch of the clock. */
export interface Step {
  name: string;
  colour?: string;
  stretches: Stretch[];
  /** Those with the gaps on both sides. */
  surroundings: Stretch[];
}

const MOST_STEPS = 40;
const CLOCK_STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600]; // seconds
/** Seconds that count as none, since ranges are also typed, to a tenth. */
export const SLIVER = 0.15;

/** The times that pass a test of being in `one` and in `other`, in order and joined. */
function combine(one: Stretch[], other: Stretch[], keep: (inOne: boolean, inOther: boolean) => boolean): Stretch[] {
  const edgesOf = (stretches: Stretch[], side: 0 | 1) =>
    stretches.flatMap(({ start, end }) => [
      { time: start, side, change: 1 },
      { time: end, side, change: -1 },
    ]);
  const edges = [...edgesOf(one, 0), ...edgesOf(other, 1)].sort((a, b) => a.time - b.time);
  const depths: [number, number] = [0, 0];
  const kept: Stretch[] = [];
  edges.forEach(({ time, side, change }, index) => {
    depths[side] += change;
    const end = edges[index + 1]?.time ?? time;
    if (end === time || !keep(depths[0] > 0, depths[1] > 0)) return;
    const last = kept.at(-1);
    if (last?.end === time) last.end = end;
    else kept.push({ start: time, end });
  });
  return kept;
}

export const joined = (one: Stretch[], other: Stretch[]) => combine(one, other, (a, b) => a || b);
export const shared = (one: Stretch[], other: Stretch[]) => combine(one, other, (a, b) => a && b);
export const without = (one: Stretch[], other: Stretch[]) => combine(one, other, (a, b) => a && !b);
export const secondsOf = (stretches: Stretch[]) => stretches.reduce((sum, { start, end }) => sum + end - start, 0);

/** A step for each run of one label; where those are too many for a list, one for each label. */
export function stepsOf(segments: Segment[], duration: number): Step[] {
  const runs: Segment[] = [];
  for (const segment of segments.filter(({ start }) => start < duration)) {
    const end = Math.min(segment.end, duration);
    const last = runs.at(-1);
    if (last?.name === segment.name) last.end = end;
    else runs.push({ ...segment, end });
  }
  const steps = new Map<string | number, Step>();
  runs.forEach(({ name, colour, start, end }, index) => {
    const key = runs.length > MOST_STEPS ? name : index;
    const step = steps.get(key) ?? { name, colour, stretches: [], surroundings: [] };
    step.stretches.push({ start, end });
    step.surroundings.push({ start: runs[index - 1]?.end ?? 0, end: runs[index + 1]?.start ?? duration });
    steps.set(key, step);
  });
  return [...steps.values()];
}

/** Up to a dozen round stretches, for a case with no timeline. */
export function clockSegments(duration: number): Segment[] {
  const length = CLOCK_STEPS.find((one) => one * 12 >= duration) ?? Math.ceil(duration / 12 / 3600) * 3600;
  const count = Math.max(Math.round(duration / length), 1);
  return Array.from({ length: count }, (_, index) => {
    const [start, end] = [index * length, index === count - 1 ? duration : (index + 1) * length];
    return { start, end, name: `${formatClock(start)} to ${formatClock(end)}` };
  });
}

/** Adds a step. A pause between it and one's own next or last step is one's own too. */
export function withStep(own: Stretch[], step: Step): Stretch[] {
  const [starts, ends] = [new Set(own.map(({ start }) => start)), new Set(own.map(({ end }) => end))];
  const reaches = step.stretches.map(({ start, end }, index) => {
    const around = step.surroundings[index]!;
    return { start: ends.has(around.start) ? around.start : start, end: starts.has(around.end) ? around.end : end };
  });
  return joined(own, reaches);
}
