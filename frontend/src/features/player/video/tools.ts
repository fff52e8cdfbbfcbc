import type { Box, ToolUse } from "@/lib/api/schema";
import { capitalize } from "@/lib/format";

export function nameOfTool({ label, side }: Pick<Box, "label" | "side">): string {
  return capitalize(side ? `${label}, ${side}` : label);
}

const SIDES = ["left", "right", null];

/** Each label's uses, left before right. The label that is longest in view comes first. */
export function byLabel(tools: ToolUse[]): ToolUse[][] {
  const secondsOf = (uses: ToolUse[]) => Math.max(...uses.map((use) => use.seconds_in_view));
  const sorted = tools.toSorted((a, b) => SIDES.indexOf(a.side) - SIDES.indexOf(b.side));
  return [...new Set(tools.map(({ label }) => label))]
    .map((label) => sorted.filter((use) => use.label === label))
    .sort((a, b) => secondsOf(b) - secondsOf(a));
}
