import { expect, test } from "vitest";
import type { PhaseDuration, PhaseReference } from "@/lib/api/schema";
import { basis, headline, verdictOf } from "./phase-words";

function phase(label: string, seconds: number, known?: Partial<PhaseReference>): PhaseDuration {
  const usual = { low: 3, typical: 4, high: 5, verdict: "within", cases: 6, people: 3 } as const;
  return {
    label,
    seconds,
    start: 0,
    end: seconds,
    complete: true,
    has_example: true,
    reference: known ? { ...usual, ...known } : null,
  };
}

test("the headline names the phase that lost most time, and counts the others that were slow", () => {
  const phases = [
    phase("clipping", 50, { verdict: "longer" }),
    phase("dissection", 725, { low: 50, high: 480, verdict: "longer" }),
    phase("retraction", 4, {}),
  ];
  expect(headline(phases)).toBe(
    "Dissection took 12 min 5 s; the reference takes 50.0 s to 8 min 0 s. It is one of 2 that took longer.",
  );
  expect(headline(phases.slice(0, 1))).toBe("Clipping took 50.0 s; the reference takes 3.0 to 5.0 s.");
});

test("nothing is claimed of a phase that has no reference", () => {
  expect(headline([phase("a", 4, {})])).toBe("Nothing took clearly longer than in the reference.");
  expect(headline([phase("a", 4, {}), phase("b", 900)])).toMatch(/^Nothing that could be compared/);
  expect([headline([phase("b", 900)]), basis([phase("b", 900)])]).toEqual([null, null]);
});

test("a time just outside the range is close to it, not within it", () => {
  const { reference } = phase("a", 4, {});
  expect([4, 5.2].map((seconds) => verdictOf(seconds, reference!))).toEqual([
    "Within the reference, 3.0 to 5.0 s",
    "Close to the reference, 3.0 to 5.0 s",
  ]);
});

test("the basis gives the fewest and the most cases behind any phase", () => {
  expect(basis([phase("a", 4, {}), phase("b", 4, { cases: 4 })])).toBe(
    "The reference is 4 to 6 cases by 3 other people.",
  );
});
