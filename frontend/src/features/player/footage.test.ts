import { expect, test } from "vitest";
import { clipAt } from "./footage";

test("each part covers its own stretch of the case clock, and the later one wins an overlap", () => {
  const clips = [
    { id: "early", url: "", offset: 0, duration: 8 },
    { id: "second", url: "", offset: 20, duration: 10 },
    { id: "third", url: "", offset: 28, duration: 10 },
  ];
  const shown = [0, 9, 20, 29, 38, 39].map((time) => clipAt(clips, time)?.id);
  expect(shown).toEqual(["early", undefined, "second", "third", "third", undefined]);
});
