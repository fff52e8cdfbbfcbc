import { expect, test } from "vitest";
import type { ComparedPair } from "@/lib/api/schema";
import { clocksOf } from "./clocks";

const pair = {
  own: { start: 20, end: 26 },
  reference: { start: 5, end: 13 },
  alignment: { warp: { own: [20, 22, 25, 26], reference: [5, 9, 9, 13] } },
} as ComparedPair;

test("in step, the reference hurries and waits", () => {
  const { reference, end } = clocksOf(pair, "step");
  expect([19, 21, 23, 25.5, 27].map(reference)).toEqual([5, 7, 9, 11, 13]);
  expect(end).toBe(26);
});

test("in real time, playback lasts until the slower has finished", () => {
  const { own, reference, end } = clocksOf(pair, "real");
  expect([own(27), reference(27), end]).toEqual([26, 12, 28]);
});
