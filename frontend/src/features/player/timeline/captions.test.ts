import { expect, test } from "vitest";
import { captionOf, isCode } from "./captions";

const tenPixelsEach = (text: string) => text.length * 10;

test.each([
  ["G3", 200, ["G3 Push needle", "92%"]],
  ["G3", 120, ["G3 Push nee.", "92%"]],
  ["G3", 40, ["G3", "92%"]],
  ["G3", 20, ["G3"]],
  ["G1234", 40, []],
  ["Pull the suture", 200, ["Pull the suture", "92%"]],
  ["Pull the suture", 80, ["Pull the", "suture"]],
  ["Pull the suture", 40, ["Pul.", "sut."]],
  ["Pull the suture", 20, []],
])("%s in %d pixels reads %j", (name, room, lines) => {
  const block = { start: 0, end: 1, name, description: "Push needle", colour: "#000000", confidence: 0.92 };
  expect(captionOf(block, room, 2, tenPixelsEach)).toEqual(lines);
});

test("a short word is no code", () => {
  expect(["G12", "P1", "CVS", "Knot", "Tie"].map(isCode)).toEqual([true, true, true, false, false]);
});
