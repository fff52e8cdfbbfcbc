import type { Curve } from "@/lib/api/schema";

export const MICRO = 1e6; // micrometres in a metre
export const BAND: [number, number] = [6, 14]; // Hz
export const AXES = ["x", "y", "z"] as const;

export function inMicrometres(metres: number): string {
  const value = metres * MICRO;
  return value < 99.95 ? value.toFixed(1) : Math.round(value).toLocaleString();
}

export function formatAmplitude(metres: number): string {
  return `${inMicrometres(metres)}\u00a0µm`;
}

export function formatGain(percent: number | null): string {
  return percent === null ? "–" : `${percent.toFixed(1)}%`;
}

export function placesOf({ start, step, values }: Curve): number[] {
  return values.map((_, index) => start + index * step);
}

export function scaled({ values }: Curve, factor: number): (number | null)[] {
  return values.map((value) => (value === null ? null : value * factor));
}

/** Where the curve is highest. */
export function highestPlace({ start, step, values }: Curve): number {
  const best = values.reduce<number>(
    (found, value, index) => ((value ?? -1) > (values[found] ?? -1) ? index : found),
    0,
  );
  return start + best * step;
}

/** The stretch that one point of the amplitude rests on. */
export function momentAt(time: number, { step }: Curve) {
  const reach = 1.25 + step / 2;
  return { start: Math.max(time - reach, 0), end: time + reach };
}

export function formatHertz(hertz: number): string {
  return `${Number(hertz.toFixed(1))}\u00a0Hz`;
}
