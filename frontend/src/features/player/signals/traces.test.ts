import { expect, test } from "vitest";
import { extent, refine, roundDown } from "./traces";

test("fine samples replace the coarse ones that they span, breaks included", () => {
  const [time, values] = refine(
    [
      [0, 10, 20, 30],
      [1, 2, 3, 4],
    ],
    [
      [10, 15, 21],
      [7, null, 8],
    ],
  );
  expect(time).toEqual([0, 10, 15, 21, 30]);
  expect(values).toEqual([1, 7, null, 8, 4]);
});

test("breaks do not count as zero in a signal's extent", () => {
  expect(extent([10, null, 9, 100])).toEqual([9, 100]);
  expect(extent([10, null, 9, 100, 11], 0.25)).toEqual([10, 11]);
});

test("a scale bar has a round length", () => {
  expect([1, 1.9, 4.9, 73, 200].map(roundDown)).toEqual([1, 1, 2, 50, 200]);
});
