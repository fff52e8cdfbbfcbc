import { expect, test } from "vitest";
import { fit, placeAt } from "./projection";

const hand = {
  time: [0, 1, 2, 3],
  x: [0, 0.5, null, 0.5],
  y: [0, 0.25, null, 0],
  z: [1, 1, null, 1],
  speed: [0, 0, null, 0],
  grip: null,
};
const frame = { left: 0, top: 0, width: 100, height: 100 };
const projection = fit({ single: hand }, "xy", frame);

test("a path keeps its proportions, centred, with the second axis upwards", () => {
  expect(projection.pixelsPerMetre).toBe(200);
  expect([0, 1].map((index) => projection.place(hand, index))).toEqual([
    [0, 75],
    [100, 25],
  ]);
});

test("the tip moves between samples, but not across a break or past the recording", () => {
  expect([0, 0.5, 1.5, 2.5, 4].map((time) => placeAt(projection, hand, time))).toEqual([
    [0, 75],
    [50, 50],
    null,
    null,
    null,
  ]);
});

test("the view is from the side on which the left instrument is on the left", () => {
  const at = (x: number) => ({ ...hand, x: [x, x, x, x], y: [0, 0, 0, 0] });
  for (const [left, right] of [
    [at(0), at(1)],
    [at(1), at(0)],
  ] as const) {
    const { place } = fit({ left, right }, "xy", frame);
    expect([place(left, 0), place(right, 0)]).toEqual([
      [0, 50],
      [100, 50],
    ]);
  }
});
