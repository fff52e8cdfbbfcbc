import fc from "fast-check";
import { expect, test } from "vitest";
import { formatBytes, formatClock, formatDuration, parseClock, withoutOptions } from "./format";

test.each([
  [0, 0, "0:00"],
  [59.99, 0, "0:59"],
  [65.3, 1, "1:05.3"],
  [3725, 0, "1:02:05"],
  [-2.5, 1, "-0:02.5"],
])("the clock shows %d s with %d decimals as %s", (seconds, decimals, text) => {
  expect(formatClock(seconds, decimals)).toBe(text);
});

test("a clock reads back as the time it shows", () => {
  fc.assert(
    fc.property(fc.nat(500_000), (tenths) => {
      expect(parseClock(formatClock(tenths / 10, 1))).toBeCloseTo(tenths / 10, 6);
    }),
  );
});

test.each(["", "soon", "1:75", "1:2:3:4", "-4", "1,5"])("%j is not a time", (text) => {
  expect(parseClock(text)).toBeNull();
});

test.each([
  [9.14, "9.1 s"],
  [59.97, "1 min 0 s"],
  [119.7, "2 min 0 s"],
  [7190, "2 h 0 min"],
])("%d s never rounds up to a sixtieth unit", (seconds, text) => {
  expect(formatDuration(seconds)).toBe(text);
});

test("sizes are in decimal units", () => {
  expect([0, 999, 1000, 2_500_000, 1e10].map(formatBytes)).toEqual(["0 B", "999 B", "1 kB", "2.5 MB", "10.0 GB"]);
});

test("hints for the command line are left out of a message, and other brackets stay", () => {
  expect(withoutOptions('Give the units (--units m or mm) of "X (-)".')).toBe('Give the units of "X (-)".');
});
