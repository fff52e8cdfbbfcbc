import { luminance } from "@mantine/core";
import type { Span } from "../playhead";
import type { Sheet } from "../use-canvas";
import { captionOf } from "./captions";
import { type Block, type Box, layOut } from "./lanes";
import { ticks } from "./ticks";

/** Below this confidence a segment is hatched. */
export const UNSURE = 0.6;
const PADDING = 4; // pixels
const LINE = 13; // pixels

export function paintRuler({ context, width, height, ink }: Sheet, view: Span): void {
  for (const { time, text } of ticks(view, width)) {
    const x = Math.round(((time - view.start) / (view.end - view.start)) * width);
    context.fillStyle = ink.line;
    context.fillRect(x, 6, 1, height - 6);
    context.fillStyle = ink.dimmed;
    if (x + PADDING + context.measureText(text).width <= width) context.fillText(text, x + PADDING, height / 2 + 1);
  }
}

export function paintLane(sheet: Sheet, blocks: Block[], view: Span): void {
  for (const box of layOut(blocks, view, Math.floor(sheet.width))) paintBox(sheet, box);
}

function paintBox(sheet: Sheet, { block, left, right }: Box): void {
  const { context, height } = sheet;
  context.fillStyle = block.colour;
  if (right - left < 5) {
    context.fillRect(left, 0, right - left, height);
    return;
  }
  const width = right - left - 1;
  context.beginPath();
  context.roundRect(left, 0, width, height, 3);
  context.fill();
  // Black and white contrast equally with a colour of this luminance.
  const isLight = luminance(block.colour) > 0.179;
  if (block.confidence !== null && block.confidence < UNSURE) hatch(sheet, left, width, isLight);
  context.fillStyle = isLight ? "#000" : "#fff";
  if (width >= 10 && height > LINE + PADDING) write(sheet, block, left, width);
}

/** Stripes the current path, in the shade that leaves its text easy to read. */
function hatch({ context, height }: Sheet, left: number, width: number, isLight: boolean): void {
  context.save();
  context.clip();
  context.beginPath();
  for (let x = left - height; x < left + width; x += 7) {
    context.moveTo(x, height);
    context.lineTo(x + height, 0);
  }
  context.strokeStyle = isLight ? "rgb(255 255 255 / 50%)" : "rgb(0 0 0 / 35%)";
  context.lineWidth = 2;
  context.stroke();
  context.restore();
}

function write({ context, height }: Sheet, block: Block, left: number, width: number): void {
  const measure = (text: string) => context.measureText(text).width;
  const padding = width < 60 ? 2 : PADDING;
  const lines = captionOf(block, width - 2 * padding, height >= 2 * LINE ? 2 : 1, measure);
  lines.forEach((line, index) => {
    context.fillText(line, left + padding, height / 2 + 0.5 + (index - (lines.length - 1) / 2) * LINE);
  });
}
