import { withUnit } from "./metrics";

export interface Scale {
  ticks: number[];
  /** From 0 at the lowest tick to 1 at the highest. */
  share: (value: number) => number;
}

const STEPS = [1, 2, 5, 10];
const MINUTE_STEPS = [1, 2, 5, 10, 20, 30, 60, 120];

/** An axis that includes 0, so that a small change looks small, with a few round ticks. */
export function scaleFor(values: number[], unit = ""): Scale {
  const [least, most] = [Math.min(0, ...values), Math.max(0, ...values)];
  const rough = (most - least || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const inMinutes = unit === "s" && rough > 30 ? MINUTE_STEPS.map((minutes) => 60 * minutes) : [];
  const step = [...inMinutes, ...STEPS.map((one) => one * power)].find((one) => one >= rough) ?? rough;
  const first = Math.floor(least / step);
  const last = Math.max(Math.ceil(most / step), first + 1);
  return {
    ticks: Array.from({ length: last - first + 1 }, (_, index) => Number(((first + index) * step).toPrecision(10))),
    share: (value) => (value / step - first) / (last - first),
  };
}

export function formatTick(tick: number, ticks: number[], unit: string): string {
  if (unit === "s" && ticks.every((one) => one % 60 === 0)) return `${tick / 60} min`;
  return withUnit(String(tick), unit);
}
