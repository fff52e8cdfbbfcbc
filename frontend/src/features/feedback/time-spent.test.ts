import { expect, test } from "vitest";
import type { Occurrence } from "@/lib/api/schema";
import { timeSpent } from "./time-spent";

const go = (label: string, start: number, duration_s: number) =>
  ({ label, start, metrics: { duration_s } }) as Occurrence;

test("the maneuver that took most time comes first, with its longest go", () => {
  const spent = timeSpent([go("knot", 0, 10), go("throw", 10, 9), go("throw", 19, 4)]);
  expect(spent.map(({ label, text, longest }) => [label, text, longest.start])).toEqual([
    ["throw", "13.0 s in 2 goes of 4.0 s to 9.0 s.", 10],
    ["knot", "10.0 s, in one go.", 0],
  ]);
});
