import { expect, test } from "vitest";
import { arrange, mayBeParts } from "./arrivals";

const files = ["op-10.MP4", "motion.csv", "op-2.mp4"].map((name) => new File([], name));

test("parts are numbered in the order that a person would read their names", () => {
  expect(arrange(files, true).map(({ file, part }) => [file.name, part])).toEqual([
    ["motion.csv", undefined],
    ["op-2.mp4", 1],
    ["op-10.MP4", 2],
  ]);
});

test("files are parts only when the user says so, who is asked only when two are of one type", () => {
  expect(arrange(files).some(({ part }) => part)).toBe(false);
  expect([mayBeParts(files), mayBeParts(files.slice(0, 2))]).toEqual([true, false]);
});
