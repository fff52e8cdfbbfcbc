import { expect, test } from "vitest";
import type { ToolUse } from "@/lib/api/schema";
import { byLabel, nameOfTool } from "./tools";

test("the tool that is longest in view comes first, with its left before its right", () => {
  const tools = [
    { label: "clipper", side: null, seconds_in_view: 5 },
    { label: "grasper", side: "right", seconds_in_view: 90 },
    { label: "hook", side: "right", seconds_in_view: 60 },
    { label: "grasper", side: "left", seconds_in_view: 2 },
  ] as ToolUse[];
  expect(byLabel(tools).map((uses) => uses.map(nameOfTool))).toEqual([
    ["Grasper, left", "Grasper, right"],
    ["Hook, right"],
    ["Clipper"],
  ]);
});
