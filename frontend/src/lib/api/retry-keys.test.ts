import { expect, test } from "vitest";
import { beginTry } from "./retry-keys";

test("a key is used again only after its answer was lost", () => {
  const [first, atOnce] = [beginTry("/cases/", "{}"), beginTry("/cases/", "{}")];
  expect(atOnce.key).not.toBe(first.key);
  first.end(0);
  expect(beginTry("/cases/", '{"title":"Another"}').key).not.toBe(first.key);
  const second = beginTry("/cases/", "{}");
  second.end(502);
  const third = beginTry("/cases/", "{}");
  third.end(201);
  expect([second.key, third.key]).toEqual([first.key, first.key]);
  expect(beginTry("/cases/", "{}").key).not.toBe(first.key);
});
