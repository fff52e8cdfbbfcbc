import { expect, test } from "vitest";
import { byCase, lookLikeCases } from "./batches";

const files = (names: string) => names.split(" ").map((name) => new File(["x"], name));

test("files go to cases by their names, in the order of their numbers", () => {
  const cases = byCase(files("T10.csv T2_capture1.avi T2.txt T1_left.csv T1_right.csv t10.MP4"));
  expect([...cases.values()].map((own) => own.map(({ name }) => name).toSorted())).toEqual([
    ["T1_left.csv", "T1_right.csv"],
    ["T2.txt", "T2_capture1.avi"],
    ["T10.csv", "t10.MP4"],
  ]);
});

test.each([
  ["a.csv b.csv c.csv", true],
  ["1.mp4 1.csv 2.mp4 2.csv", true],
  ["monday.mp4 tuesday.mp4 friday.mp4", true],
  ["left.csv right.csv view.mp4", false],
  ["clip1.mp4 clip2.mp4 clip3.mp4", false],
  ["op_cam1.mp4 op_cam2.mp4 op_cam3.mp4", false],
  ["cam1.mp4 cam2.mp4 cam3.mp4", false],
])("%s look like several cases: %s", (names, expected) => {
  expect(lookLikeCases(files(names))).toBe(expected);
});
