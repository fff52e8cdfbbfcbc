import fc from "fast-check";
import { expect, test } from "vitest";
import { stepKeyFrame, tilesIn } from "./tiles";

const FOUR_HOURS = Array.from({ length: 7200 }, (_, index) => index * 2);

test("each tile shows the key frame nearest to its middle, and a stretch with none stays empty", () => {
  const tiles = tilesIn([0.2, 1.8, 3.6, 13], { start: 0, end: 16 }, 4.2);
  expect(tiles.map(({ time }) => time)).toEqual([1.8, 13]);
  expect(tiles[1]!.start).toBeCloseTo(12);
  expect(tiles[1]!.end).toBeCloseTo(16);
});

test("at any zoom of a long case there are only as many tiles as fit, all in view and each over its key frame", () => {
  const views = fc.record({ start: fc.integer({ min: 0, max: 14_000 }), length: fc.integer({ min: 3, max: 14_400 }) });
  fc.assert(
    fc.property(views, fc.integer({ min: 3, max: 30 }), ({ start, length }, most) => {
      const tiles = tilesIn(FOUR_HOURS, { start, end: start + length }, most);
      expect(tiles.length).toBeGreaterThan(0);
      expect(tiles.length).toBeLessThanOrEqual(most + 1);
      for (const tile of tiles) {
        expect(tile.start <= tile.time && tile.time < tile.end).toBe(true);
        expect(tile.end >= start && tile.start < start + length).toBe(true);
      }
    }),
    { seed: 1 },
  );
});

test("panning keeps the pictures that stay in view", () => {
  const before = tilesIn(FOUR_HOURS, { start: 1000, end: 2000 }, 12);
  const after = tilesIn(FOUR_HOURS, { start: 1333, end: 2333 }, 12);
  expect(after.filter(({ start }) => start < 2000)).toEqual(before.filter(({ end }) => end > 1333));
});

test("stepping goes to the neighbouring key frame, from one or from between two", () => {
  const step = (time: number, direction: 1 | -1) => stepKeyFrame([1, 1.2, 5], time, direction);
  expect([step(0, 1), step(1, 1), step(3, 1), step(5, 1)]).toEqual([1, 1.2, 5, undefined]);
  expect([step(9, -1), step(5, -1), step(1.2, -1), step(1, -1)]).toEqual([5, 1.2, 1, undefined]);
});
