import { expect, test } from "vitest";
import { cameraOfFile } from "./matching";

const cameras = ["Camera 1", "Camera 10", "North", "North east", "Tür", "4"].map((name) => ({ name }));

test.each([
  ["2027-03-02_cam01.mp4", "Camera 1"],
  ["CAM10.json", "Camera 10"],
  ["north.txt", "North"],
  ["theatre_north-east_part2.mov", "North east"],
  ["TÜR.mp4", "Tür"],
  ["recording.mp4", undefined],
  ["northern.txt", undefined],
  ["north and cam1.txt", undefined],
])("%s is from %s", (filename, name) => {
  expect(cameraOfFile(filename, cameras)?.name).toBe(name);
});

test("a lone camera takes every file", () => {
  expect(cameraOfFile("recording.mp4", [{ name: "Ceiling" }])?.name).toBe("Ceiling");
});
