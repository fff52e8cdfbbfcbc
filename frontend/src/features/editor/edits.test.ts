import fc from "fast-check";
import { expect, test } from "vitest";
import { applyEdit, editBetween, type Segment, segmentAt } from "./edits";
import { mergedWithNext, nextLeastCertain, painted, splitAt, withEdgeMoved } from "./operations";

const SECONDS = 30;
const SEEDED = { seed: 6 };
const time = fc.integer({ min: 0, max: SECONDS });
const label = fc.constantFrom("a", "b", null);
const span = fc.tuple(time, time).map(([a, b]) => ({ start: Math.min(a, b), end: Math.max(a, b) }));

function timelines(confidence: fc.Arbitrary<number | null>) {
  return fc.array(fc.tuple(fc.integer({ min: 1, max: 3 }), label, confidence), { maxLength: 10 }).map((rows) => {
    let end = 0;
    return rows.flatMap(([length, label, confidence]): Segment[] => {
      end += length;
      return label ? [{ start: end - length, end, label, confidence }] : [];
    });
  });
}
const anyones = timelines(fc.constantFrom(null, 0.3, 0.9));
const peoples = timelines(fc.constant(null));

function bySecond(segments: Segment[]) {
  return Array.from({ length: SECONDS }, (_, second) => segmentAt(segments, second)?.label ?? null);
}

test("the edit between any two timelines turns one into the other", () => {
  fc.assert(
    fc.property(anyones, anyones, (before, after) => {
      expect(applyEdit(before, editBetween(before, after))).toEqual(after);
    }),
    SEEDED,
  );
});

test("every operation leaves segments in order, and can be undone and redone", () => {
  const side = fc.constantFrom("start" as const, "end" as const);
  fc.assert(
    fc.property(anyones, span, label, fc.nat(), side, (before, span, label, pick, side) => {
      fc.pre(before.length > 0);
      const index = pick % before.length;
      for (const after of [
        painted(before, span, label),
        splitAt(before, span.start),
        mergedWithNext(before, before[index]!),
        withEdgeMoved(before, index, side, span.end, { start: 0, end: SECONDS }),
      ]) {
        expect(after.every((one, at) => one.start < one.end && one.start >= (after[at - 1]?.end ?? 0))).toBe(true);
        expect(applyEdit(before, editBetween(before, after))).toEqual(after);
        expect(applyEdit(after, editBetween(after, before))).toEqual(before);
      }
    }),
    SEEDED,
  );
});

test("painting changes its own seconds and no others", () => {
  fc.assert(
    fc.property(anyones, span, label, (before, span, label) => {
      expect(bySecond(painted(before, span, label))).toEqual(bySecond(before).fill(label, span.start, span.end));
    }),
    SEEDED,
  );
});

test("on top of someone else's work, my edit takes only the seconds that they left alone", () => {
  fc.assert(
    fc.property(peoples, peoples, peoples, (seen, theirs, mine) => {
      const [was, my] = [bySecond(seen), bySecond(mine)];
      const expected = bySecond(theirs).map((their, second) => (their === was[second] ? my[second] : their));
      expect(bySecond(applyEdit(theirs, editBetween(seen, mine)))).toEqual(expected);
    }),
    SEEDED,
  );
});

test("the model's segments are visited from the least certain, and a person's are not", () => {
  const segments = [0.9, null, 0.2, 0.2].map((confidence, start) => ({
    start,
    end: start + 1,
    label: "a",
    confidence,
  }));
  let last: Segment | null = null;
  const visits = segments.map(() => (last = nextLeastCertain(segments, last))?.start);
  expect(visits).toEqual([2, 3, 0, 2]);
});
