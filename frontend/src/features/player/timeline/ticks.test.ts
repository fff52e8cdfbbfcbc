import { expect, test } from "vitest";
import { ticks } from "./ticks";

test.each([
  [0, 100, ["0:00", "0:30", "1:00", "1:30"]],
  [61.05, 62.05, ["1:01.2", "1:01.4", "1:01.6", "1:01.8", "1:02.0"]],
  [0, 14_400, ["0:00", "1:00:00", "2:00:00", "3:00:00", "4:00:00"]],
])("a ruler from %d to %d s marks round times", (start, end, texts) => {
  expect(ticks({ start, end }, 400).map(({ text }) => text)).toEqual(texts);
});
