import { expect, test } from "vitest";
import { arrivalsOf, type CameraFile } from "./camera-files";

const chosen = (name: string, camera: string, more: Partial<CameraFile> = {}): CameraFile => ({
  file: new File([], name),
  camera,
  offset: "",
  fps: "",
  ...more,
});

test("each camera's files are numbered on from its own, with 2 before 10", () => {
  const files = [chosen("a10.mp4", "a"), chosen("b.mp4", "b"), chosen("a2.mp4", "a")];
  const arrivals = arrivalsOf(files, [{ camera: "a", part: 3 }], []);
  expect(arrivals.map(({ file, part }) => `${file.name} ${part}`)).toEqual(["a2.mp4 4", "a10.mp4 5", "b.mp4 1"]);
});

test("only detections get a frame rate and a size, and an offset of 0 is sent", () => {
  const files = [chosen("a.JSON", "a", { fps: 25, offset: 0 }), chosen("b.mp4", "b", { fps: 25 })];
  expect(arrivalsOf(files, [], ["640", "480"]).map(({ fields }) => fields)).toEqual([
    { camera: "a", offset: "0", fps: "25", image_width: "640", image_height: "480" },
    { camera: "b" },
  ]);
});
