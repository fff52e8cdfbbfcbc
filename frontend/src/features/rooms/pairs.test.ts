import { expect, test } from "vitest";
import { completePairs, nextStep, NO_PAIR, type Pair, pointOf, type Side, withClick } from "./pairs";

const clicked = (...clicks: [Side, number][]) =>
  clicks.reduce<Pair[]>((pairs, [side, at]) => withClick(pairs, side, [at, at]), []);

test("the sides can be clicked in turn, or one after the other", () => {
  const pairs = [
    { pixel: [10, 10], floor: [1, 1] },
    { pixel: [20, 20], floor: [2, 2] },
  ];
  expect(clicked(["pixel", 10], ["floor", 1], ["floor", 2], ["pixel", 20])).toEqual(pairs);
  expect(clicked(["pixel", 10], ["pixel", 20], ["floor", 1], ["floor", 2])).toEqual(pairs);
});

test("a field that is empty or half typed is not zero", () => {
  expect(pointOf(["", 2])).toBeNull();
  expect(pointOf(["-", 2])).toBeNull();
  expect(pointOf([0, "2.50"])).toEqual([0, 2.5]);
});

test("complete pairs keep their numbers", () => {
  const pairs = [NO_PAIR, ...clicked(["pixel", 10], ["floor", 1], ["pixel", 20])];
  expect(completePairs(pairs)).toEqual([{ index: 1, pixel: [10, 10], floor: [1, 1] }]);
});

test("the next step names the half-made point, then how many are lacking", () => {
  const one = clicked(["pixel", 10], ["floor", 1]);
  expect(nextStep(withClick(one, "pixel", [5, 5]))).toBe("Now mark point 2 on the plan.");
  expect(nextStep(withClick(one, "floor", [5, 5]))).toBe("Now mark point 2 in the picture.");
  expect(nextStep(one)).toMatch("3 more");
  expect(nextStep([...one, ...one, NO_PAIR, ...one, ...one])).toBeNull();
});
