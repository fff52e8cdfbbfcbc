import { luminance } from "@mantine/core";
import { formatPercent } from "@/lib/format";
import type { Span } from "../playhead";
import type { Sheet } from "../use-canvas";
import { type Block, type Box, layOut } from "./lanes";
import { ticks } from "./ticks";

/** Below this confidence a segment is hatched. */
export const UNSURE = 0.6;
const PADDING = 4;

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
  write(sheet, block, left, width);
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

/** As much as fits: the name, then the confidence, then the description. */
function write({ context, height }: Sheet, block: Block, left: number, width: number): void {
  const measure = (text: string) => context.measureText(text).width;
  const room = width - 2 * PADDING;
  const y = height / 2 + 0.5;
  const nameWidth = measure(block.name);
  if (nameWidth > room) {
    if (nameWidth <= width - 1) context.fillText(block.name, left + (width - nameWidth) / 2, y);
    else context.fillText(shorten(block.name, room, measure), left + PADDING, y);
    return;
  }
  const percent = block.confidence === null ? "" : formatPercent(block.confidence);
  const reserved = measure(percent) + 2 * PADDING;
  const described = `${block.name}  ${block.description}`;
  context.fillText(measure(described) + reserved <= room ? described : block.name, left + PADDING, y);
  if (nameWidth + reserved > room) return;
  context.globalAlpha = 0.8;
  context.fillText(percent, left + width - PADDING - measure(percent), y);
  context.globalAlpha = 1;
}

function shorten(text: string, room: number, measure: (text: string) => number): string {
  for (let length = Math.min(text.length - 1, Math.floor(room / 4)); length >= 3; length--) {
    const short = `${text.slice(0, length).trimEnd()}…`;
    if (measure(short) <= room) return short;
  }
  return "";
}
