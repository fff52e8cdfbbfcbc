import { expect, test } from "vitest";
import { parseRanges, rangesAsText } from "./operator-ranges";

test("a lone participant's implied range is not offered for editing", () => {
  const whole = { person: "a", person_name: "A", start: 0, end: 90.37 };
  expect(rangesAsText({ duration: 90.37, participants: ["a"] }, [whole])).toEqual([]);
});

test("a hand-over comes back as it was, up to the exact end of the case", () => {
  const ranges = [
    { person: "a", person_name: "A", start: 0, end: 65.5 },
    { person: "b", person_name: "B", start: 65.5, end: 90.37 },
  ];
  const texts = rangesAsText({ duration: 90.37, participants: ["a", "b"] }, ranges);
  expect(texts[1]).toEqual({ person: "b", start: "1:05.5", end: "" });
  expect(ranges).toMatchObject(parseRanges(texts, 90.37));
});
