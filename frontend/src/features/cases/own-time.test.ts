import { expect, test } from "vitest";
import { clockSegments, joined, shared, stepsOf, type Stretch, without, withStep } from "./own-time";

const span = (start: number, end: number, name = "") => ({ start, end, name });

test("sets of stretches agree with sets of seconds", () => {
  let seed = 1;
  const draw = (limit: number) => (seed = (seed * 16807) % 2147483647) % limit;
  const some = () => Array.from({ length: draw(4) }, () => draw(15)).map((start) => span(start, start + 1 + draw(5)));
  const has = (stretches: Stretch[], time: number) => stretches.some(({ start, end }) => start <= time && time < end);
  for (let round = 0; round < 200; round++) {
    const [one, other, time] = [some(), some(), draw(20)];
    const [a, b] = [has(one, time), has(other, time)];
    expect([joined, shared, without].map((how) => has(how(one, other), time))).toEqual([a || b, a && b, a && !b]);
  }
});

test("neighbouring steps take in the pause between them, and give it up again", () => {
  const steps = stepsOf([span(1, 2, "a"), span(3, 4, "a"), span(6, 8, "b"), span(9, 12, "a")], 10);
  expect(steps.map(({ name }) => name)).toEqual(["a", "b", "a"]);
  const ends = withStep(withStep([], steps[0]!), steps[2]!);
  expect(ends).toMatchObject([
    { start: 1, end: 4 },
    { start: 9, end: 10 },
  ]);
  const all = withStep(ends, steps[1]!);
  expect(all).toEqual([{ start: 1, end: 10 }]);
  expect(without(all, steps[1]!.surroundings)).toEqual(ends);
});

test("a long timeline gives a step for each label, and none gives round stretches", () => {
  const many = Array.from({ length: 100 }, (_, index) => span(index, index + 1, "ab"[index % 2]));
  expect(stepsOf(many, 100).map(({ stretches }) => stretches.length)).toEqual([50, 50]);
  expect(clockSegments(3500).at(-1)).toEqual(span(3300, 3500, "55:00 to 58:20"));
});
