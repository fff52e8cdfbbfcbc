import fc from "fast-check";
import { expect, test } from "vitest";
import { formatTick, scaleFor } from "./scale";

test("an axis starts at 0 and ends on a round number", () => {
  expect(scaleFor([5, 9.1]).ticks).toEqual([0, 5, 10]);
  expect(scaleFor([-2.2, -1.5]).ticks).toEqual([-3, -2, -1, 0]);
  expect(scaleFor([0, 0]).ticks).toEqual([0, 0.5]);
});

test("long times are in minutes", () => {
  const { ticks } = scaleFor([1500, 2100], "s");
  expect(ticks.map((tick) => formatTick(tick, ticks, "s"))).toEqual(["0 min", "10 min", "20 min", "30 min", "40 min"]);
});

test("every value lies on its axis, which has few ticks", () => {
  const values = fc.array(fc.integer({ min: -1e4, max: 1e8 }), { minLength: 1 });
  fc.assert(
    fc.property(values, fc.constantFrom("s", "cm"), (thousandths, unit) => {
      const numbers = thousandths.map((one) => one / 1000);
      const { ticks, share } = scaleFor(numbers, unit);
      expect(ticks.length).toBeLessThanOrEqual(7);
      expect(numbers.every((one) => share(one) >= 0 && share(one) <= 1)).toBe(true);
    }),
    { seed: 1 },
  );
});
