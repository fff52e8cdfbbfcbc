import { expect, test } from "vitest";
import { countAt, countsAcross } from "./headcount";

// prettier-ignore
const steps = [[0, 2], [10, 7], [10.2, 3], [20, null], [30, 0], [40, null]].map(([time, count = null]) => ({ time: time!, count }));

test("a count holds until the next step, and time without a recording is not an empty room", () => {
  expect([-1, 0, 10, 19.9, 20, 35, 41].map((time) => countAt(steps, time))).toEqual([null, 2, 7, 3, null, 0, null]);
});

test("a crowd that is shorter than a pixel still shows", () => {
  expect(countsAcross(steps, { start: 0, end: 40 }, 4)).toEqual([2, 7, null, 0]);
  expect(countsAcross(steps, { start: -10, end: 50 }, 2)).toEqual([7, 0]);
});

test("a zoomed view starts with the count that holds there", () => {
  expect(countsAcross(steps, { start: 12, end: 24 }, 3)).toEqual([3, 3, null]);
});
