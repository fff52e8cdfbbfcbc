import { expect, test } from "vitest";
import type { Box } from "@/lib/api/schema";
import { boxesAt, spanOf, windowAt } from "./boxes";

function box(left: number, side: Box["side"] = "left"): Box {
  return { label: "grasper", side, left, top: 0.2, right: left + 0.2, bottom: 0.6, score: 0.9 };
}

const leftsAt = (time: number, ...samples: [number, Box[]][]) =>
  boxesAt(
    samples.map(([at, boxes]) => ({ time: at, boxes })),
    time,
  ).map(({ left }) => Number(left.toFixed(6)));

test("between two samples a box moves at a steady pace", () => {
  const lefts = [1, 1.05, 1.1, 1.15, 1.2].map((time) => leftsAt(time, [1, [box(0.1)]], [1.2, [box(0.2)]]));
  expect(lefts).toEqual([[0.1], [0.125], [0.15], [0.175], [0.2]]);
});

test("a box never glides to the other hand's tool, or across the picture", () => {
  expect(leftsAt(1.05, [1, [box(0.1)]], [1.2, [box(0.2, "right")]])).toEqual([0.1]);
  expect(leftsAt(1.05, [1, [box(0.1)]], [1.2, [box(0.7)]])).toEqual([0.1]);
});

test("there is no box where the nearest sample has none, or is far off", () => {
  expect(leftsAt(1.15, [1, [box(0.1)]], [1.2, []])).toEqual([]);
  expect(leftsAt(2, [1, [box(0.1)]], [3, [box(0.1)]])).toEqual([]);
  expect(leftsAt(1.1, [1, [box(0.1)]], [3, [box(0.2)]])).toEqual([0.1]);
  expect(leftsAt(1)).toEqual([]);
});

test("a window holds the samples on both sides of each of its times", () => {
  for (const time of [0.2, 19.99, 20, 14_399.9]) {
    const { start, end } = spanOf(windowAt(time));
    expect(start).toBeLessThanOrEqual(time - 0.2);
    expect(end).toBeGreaterThan(time + 0.2);
  }
});
