import { expect, test } from "vitest";
import { shadesOf } from "./heat";

const floor = () => Array.from({ length: 20 }, () => Array<number>(40).fill(0));

test("a place keeps its cell, and a minute's walk shows beside an hour at the table", () => {
  const seconds = floor();
  seconds[6]![30] = 3600;
  seconds[12]![8] = 60;
  const shades = shadesOf(seconds);
  expect([shades.length, shades[0]!.length]).toEqual([20, 40]);
  expect(shades[6]![30]).toBeCloseTo(1);
  expect(shades[12]![8]).toBeGreaterThan(0.3);
  expect(shades[12]![8]).toBeGreaterThan(shades[12]![9]!);
  expect(shades[19]![20]).toBe(0);
});

test("an empty room has no shade", () => {
  expect(shadesOf(floor())).toEqual(floor());
});
