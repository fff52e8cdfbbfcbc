import { firstIndex } from "@/lib/search";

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
