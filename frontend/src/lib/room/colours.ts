import { luminance } from "@mantine/core";

/** Okabe and Ito's, then Paul Tol's: safe for colour-blind readers, and visible on light and dark floors. */
// prettier-ignore
const COLOURS = [
  "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9",
  "#999933", "#aa4499", "#44aa99", "#cc6677", "#6f5fd0", "#ddcc77",
];

/** A track's colour everywhere. Colours repeat, so its number always goes with it. */
export function colourOf(person: number): string {
  return COLOURS[(person - 1) % COLOURS.length]!;
}

/** Black or white, whichever is easier to read on a colour. */
export function inkOn(colour: string): string {
  return luminance(colour) > 0.179 ? "#000" : "#fff";
}
