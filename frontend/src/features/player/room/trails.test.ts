import { expect, test } from "vitest";
import { boxesAt, TAIL, walkersAt } from "./trails";

const replay = {
  step: 1,
  trails: [
    { person: 1, time: [0, 1, 2], x: [0, 1, 3], y: [5, 5, 4] },
    { person: 1, time: [10, 11], x: [7, 7], y: [0, 1] },
    { person: 2, time: [1], x: [2], y: [2] },
  ],
};
const placesAt = (time: number) => walkersAt(replay, time).map(({ person, place }) => [person, ...place]);

test("a person glides between samples, and the last one lasts for a step", () => {
  expect(placesAt(0.25)).toEqual([[1, 0.25, 5]]);
  expect(placesAt(1.5)).toContainEqual([1, 2, 4.5]);
  expect(placesAt(1.5)).toContainEqual([2, 2, 2]);
  expect(placesAt(2.9)).toEqual([[1, 3, 4]]);
});

test("someone who has left is not drawn, and no trail leads from where they left", () => {
  expect([-0.1, 3, 9.9, 12].flatMap(placesAt)).toEqual([]);
  expect(walkersAt(replay, 10.5)[0]!.tail.flat()).toEqual([7, 0, 7, 0.5]);
});

test("a trail reaches back no further than its length", () => {
  const time = Array.from({ length: 100 }, (_, second) => second);
  const [walker] = walkersAt({ step: 1, trails: [{ person: 1, time, x: time, y: time }] }, 50);
  expect(walker!.tail[0]).toEqual([50 - TAIL, 50 - TAIL]);
});

test("the boxes are all those of the nearest frame, and none in a gap", () => {
  const boxes = { camera: "a", time: [0, 0, 0.2, 0.2, 5], person: [1, 2, 2, 3, 1], box: [[0], [1], [2], [3], [4]] };
  const peopleAt = (time: number) => boxesAt(boxes, time).map(({ person, box }) => [person, ...box]);
  expect(peopleAt(0.09).flat()).toEqual([1, 0, 2, 1]);
  expect(peopleAt(0.11).flat()).toEqual([2, 2, 3, 3]);
  expect(peopleAt(2)).toEqual([]);
});
