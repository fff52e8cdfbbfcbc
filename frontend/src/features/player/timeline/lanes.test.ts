import fc from "fast-check";
import { expect, test } from "vitest";
import { type Block, blockAt, layOut, nextStart, previousStart } from "./lanes";

function block(start: number, end: number): Block {
  return { start, end, name: "G1", description: "", colour: "#0072b2", confidence: null };
}

const blocks = [block(2, 4), block(4, 6), block(8, 10)];

const timelines = fc.array(fc.tuple(fc.nat(30), fc.integer({ min: 1, max: 50 }))).map((steps) => {
  let end = 0;
  return steps.map(([gap, length]) => block(end + gap, (end += gap + length)));
});

test("segments are half-open, and gaps hold nothing", () => {
  expect([1, 2, 4, 6, 10].map((time) => blockAt(blocks, time)?.start)).toEqual([undefined, 2, 4, undefined, undefined]);
});

test("the block at a time is the one that a plain search finds", () => {
  fc.assert(
    fc.property(timelines, fc.nat(500), (timeline, time) => {
      expect(blockAt(timeline, time)).toBe(timeline.find(({ start, end }) => start <= time && time < end) ?? null);
    }),
  );
});

test("stepping moves from start to start", () => {
  expect([0, 2, 5, 8].map((time) => nextStart(blocks, time))).toEqual([2, 4, 8, null]);
  expect([2, 4.1, 5, 9].map((time) => previousStart(blocks, time))).toEqual([null, 2, 4, 8]);
});

test("boxes are cut to the view", () => {
  const boxes = layOut(blocks, { start: 3, end: 9 }, 600);
  expect(boxes.map(({ left, right }) => [left, right])).toEqual([
    [0, 100],
    [100, 300],
    [500, 600],
  ]);
});

test("10,000 segments cost no more boxes than there are pixels, and a zoomed view only its own", () => {
  const many = Array.from({ length: 10_000 }, (_, index) => block(index, index + 1));
  expect(layOut(many, { start: 0, end: 10_000 }, 800)).toHaveLength(800);
  expect(layOut(many, { start: 5000, end: 5020 }, 800)).toHaveLength(20);
});

test("boxes never overlap, vanish or leave the canvas", () => {
  fc.assert(
    fc.property(timelines, fc.nat(300), fc.integer({ min: 1, max: 2000 }), (timeline, start, length) => {
      let filled = 0;
      for (const { left, right } of layOut(timeline, { start, end: start + length }, 100)) {
        expect(left).toBeGreaterThanOrEqual(filled);
        expect(right).toBeGreaterThan(left);
        filled = right;
      }
      expect(filled).toBeLessThanOrEqual(100);
    }),
  );
});
