import { expect, test } from "vitest";
import { envelope, extent, refine, roundDown } from "./traces";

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

test("the envelope keeps a spike of one sample, joins distant samples and leaves a break empty", () => {
  const time = Array.from({ length: 10_000 }, (_, index) => index);
  const { greatest } = envelope([time, time.map((at) => (at === 4321 ? 9 : 1))], { start: 0, end: 10_000 }, 10);
  expect([...greatest]).toEqual([1, 1, 1, 1, 9, 1, 1, 1, 1, 1]);
  const { least } = envelope(
    [
      [-1, 2.5, 3.5, 4.5],
      [0, 7, null, 1],
    ],
    { start: 0, end: 5 },
    5,
  );
  expect([...least]).toEqual([2, 4, 6, Infinity, 1]);
});
