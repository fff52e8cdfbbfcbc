import { expect, test } from "vitest";
import { arrange, isDicom, lookLikeParts, mayBeParts } from "./arrivals";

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

const named = (names: string) => names.split(" ").map((name) => new File([], name));

test.each([
  "op_001.mp4 op_002.mp4 op_010.mp4",
  "Case12-part2.MOV case12-part1.mov motion.csv",
  "ch1_video_01.mpg ch1_video_02.mpg",
  "IM0001 IM0002",
  "1.2.840.77.1 1.2.840.77.2",
])("numbered videos are offered as parts: %s", (names) => {
  expect(lookLikeParts(named(names))).toBe(true);
});

test.each([
  "Suturing_B001_capture1.avi Suturing_B001_capture2.avi",
  "camera-1.mp4 camera-2.mp4",
  "ch1_video_01.mpg ch2_video_01.mpg",
  "ch1_video_01.mpg ch1_video_02.mpg ch2_video_01.mpg",
  "left.mp4 right.mp4",
  "psm1.csv psm2.csv",
  "op1.mp4",
])("cameras and arms are not: %s", (names) => {
  expect(lookLikeParts(named(names))).toBe(false);
});

test("parts that are added later follow those that the case has", () => {
  const existing = [
    { kind: "video", part: 2 },
    { kind: "kinematics", part: 7 },
  ] as const;
  expect(arrange(named("op4.mp4 op3.mp4"), true, [...existing]).map(({ file, part }) => [file.name, part])).toEqual([
    ["op3.mp4", 3],
    ["op4.mp4", 4],
  ]);
});

test("DICOM is known by the mark after its 128-byte preamble", async () => {
  expect(await isDicom(new Blob([new Uint8Array(128), "DICM", "more"]))).toBe(true);
  expect(await isDicom(new Blob(["DICM"]))).toBe(false);
});
