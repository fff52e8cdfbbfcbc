import { firstIndex } from "@/lib/search";
import type { Span } from "../playhead";

/** One signal of one hand. Null marks a break, which is never drawn across. */
export type Trace = [time: number[], values: (number | null)[]];

/** The coarse trace, with the stretch that the fine one covers replaced by it. */
export function refine(coarse: Trace, fine: Trace | null): Trace {
  const first = fine?.[0][0];
  const last = fine?.[0].at(-1);
  if (!fine || first === undefined || last === undefined) return coarse;
  const [time, values] = coarse;
  const from = firstIndex(time.length, (index) => time[index]! >= first);
  const to = firstIndex(time.length, (index) => time[index]! > last);
  return [time.slice(0, from).concat(fine[0], time.slice(to)), values.slice(0, from).concat(fine[1], values.slice(to))];
}

/** The least and greatest value of its line in each of `count` columns across the view; ±Infinity in a break. */
export function envelope([time, values]: Trace, view: Span, count: number) {
  const [least, greatest] = [new Float64Array(count).fill(Infinity), new Float64Array(count).fill(-Infinity)];
  const scale = count / (view.end - view.start);
  function note(column: number, value: number) {
    if (value < least[column]!) least[column] = value;
    if (value > greatest[column]!) greatest[column] = value;
  }
  const first = Math.max(firstIndex(time.length, (index) => time[index]! >= view.start) - 1, 0);
  for (let index = first; index < time.length && time[index]! <= view.end; index++) {
    const value = values[index] ?? null;
    if (value === null) continue;
    const x = (time[index]! - view.start) * scale;
    if (x >= 0) note(Math.min(Math.floor(x), count - 1), value);
    const next = values[index + 1] ?? null;
    if (next === null) continue;
    const nextX = (time[index + 1]! - view.start) * scale;
    for (let edge = Math.max(Math.floor(x) + 1, 0); edge <= Math.min(nextX, count); edge++) {
      const crossing = value + ((next - value) * (edge - x)) / (nextX - x);
      if (edge > 0) note(edge - 1, crossing);
      if (edge < count) note(edge, crossing);
    }
  }
  return { least, greatest };
}

/** The least and greatest value; with `trim`, less that share of the values at each end. */
export function extent(values: (number | null)[], trim = 0): [number, number] {
  const sorted = Float64Array.from(values.filter((value) => value !== null)).sort();
  const skipped = Math.floor(sorted.length * trim);
  return [sorted[skipped] ?? 0, sorted[sorted.length - 1 - skipped] ?? 0];
}

/** The greatest of 1, 2 or 5 times a power of ten that does not exceed `value`. */
export function roundDown(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return ([5, 2].find((step) => step * power <= value) ?? 1) * power;
}
