import type { Headcount, HeatMap, Passage } from "@/lib/api/schema";
import { colourOf, inkOn } from "@/lib/room/colours";
import type { Frame, Point } from "@/lib/room/frame";
import type { Span } from "../playhead";
import { firstIndex } from "@/lib/search";
import type { Sheet } from "../use-canvas";
import { countsAcross } from "./headcount";
import { shadesOf } from "./heat";
import type { Walker } from "./trails";

export const RADIUS = 11; // pixels, of a person's dot
export const HEAT_COLOUR = "#e8590c";
const TAG = 14; // pixels, the height of a name on a box
const MARK = 9; // pixels, the width of an entry or an exit
const FADES = 6; // the steps in which a trail fades

export function paintTrail({ context }: Sheet, frame: Frame, { person, tail }: Walker, opacity: number): void {
  context.strokeStyle = colourOf(person);
  context.lineWidth = 3;
  context.lineJoin = "round";
  const edge = (fade: number) => Math.round(((tail.length - 1) * fade) / FADES);
  for (let fade = 0; fade < FADES; fade++) {
    context.globalAlpha = (opacity * 0.8 * (fade + 1)) / FADES;
    context.beginPath();
    for (const point of tail.slice(edge(fade), edge(fade + 1) + 1)) context.lineTo(...frame.toScreen(point));
    context.stroke();
  }
  context.globalAlpha = 1;
}

export function paintPerson(
  sheet: Sheet,
  frame: Frame,
  { person, place }: Walker,
  role: string,
  opacity: number,
): void {
  const { context, ink } = sheet;
  const [x, y] = frame.toScreen(place);
  context.globalAlpha = opacity;
  context.fillStyle = colourOf(person);
  context.strokeStyle = ink.paper;
  context.lineWidth = 3;
  context.lineJoin = "round";
  context.beginPath();
  context.arc(x, y, RADIUS, 0, 2 * Math.PI);
  context.stroke();
  context.fill();
  context.textAlign = "center";
  context.fillStyle = inkOn(colourOf(person));
  context.fillText(String(person), x, y + 0.5);
  context.fillStyle = ink.text;
  context.strokeText(role, x, y + RADIUS + 9);
  context.fillText(role, x, y + RADIUS + 9);
  context.globalAlpha = 1;
}

export function paintBox({ context }: Sheet, [left, top]: Point, [right, bottom]: Point, person: number, name = "") {
  const colour = colourOf(person);
  const tagTop = Math.max(top - TAG, 0);
  context.strokeStyle = context.fillStyle = colour;
  context.lineWidth = 1.5;
  context.strokeRect(left, top, right - left, bottom - top);
  context.fillRect(left - 0.75, tagTop, context.measureText(name).width + 6, TAG);
  context.fillStyle = inkOn(colour);
  context.fillText(name, left + 2, tagTop + TAG / 2 + 0.5);
}

/** Draws the cells once, a pixel each, and returns the function that spreads them smoothly over the plan. */
export function heatPainter({ context }: Sheet, frame: Frame, heat: HeatMap): () => void {
  const { origin_x, origin_y, cell, seconds } = heat;
  const [columns, rows] = [seconds[0]?.length ?? 0, seconds.length];
  if (columns === 0) return () => {};
  const cells = new OffscreenCanvas(columns, rows).getContext("2d")!;
  cells.fillStyle = HEAT_COLOUR;
  shadesOf(seconds).forEach((row, y) =>
    row.forEach((shade, x) => {
      cells.globalAlpha = 0.9 * shade;
      cells.fillRect(x, rows - 1 - y, 1, 1);
    }),
  );
  const [left, top] = frame.toScreen([origin_x, origin_y + rows * cell]);
  return () => context.drawImage(cells.canvas, left, top, columns * cell * frame.scale, rows * cell * frame.scale);
}

export function paintHeadcount({ context, width, height, ink }: Sheet, steps: Headcount[], peak: number, view: Span) {
  const topOf = (count: number) => Math.round((height - 1) * (1 - count / (peak + 0.5)));
  countsAcross(steps, view, Math.floor(width)).forEach((count, x, counts) => {
    if (count === null) return;
    context.fillStyle = ink.accent;
    context.globalAlpha = 0.25;
    context.fillRect(x, topOf(count), 1, height);
    context.globalAlpha = 1;
    const [top, before] = [topOf(count), topOf(counts[x - 1] ?? count)];
    context.fillRect(x, Math.min(top, before) - 1, 1, Math.abs(top - before) + 2);
  });
}

/** An entry points up from the middle, and an exit down. Where they would overlap, bars count them instead. */
export function paintPassages(sheet: Sheet, passages: Passage[], view: Span): void {
  const { context, width, height } = sheet;
  const first = firstIndex(passages.length, (index) => passages[index]!.time >= view.start);
  const last = firstIndex(passages.length, (index) => passages[index]!.time > view.end);
  const xOf = (time: number) => ((time - view.start) / (view.end - view.start)) * width;
  const shown = passages.slice(first, last).map((passage) => ({ ...passage, x: xOf(passage.time) }));
  if (shown.length * MARK > width) return paintCounts(sheet, shown);
  for (const { x, person, entering } of shown) {
    context.fillStyle = colourOf(person);
    context.beginPath();
    context.moveTo(x - MARK / 2, height / 2);
    context.lineTo(x + MARK / 2, height / 2);
    context.lineTo(x, entering ? 2 : height - 2);
    context.fill();
  }
}

function paintCounts({ context, width, height, ink }: Sheet, passages: { x: number; entering: boolean }[]): void {
  const bars = Array.from({ length: Math.floor(width / MARK) + 1 }, () => ({ entries: 0, exits: 0 }));
  for (const { x, entering } of passages) bars[Math.floor(x / MARK)]![entering ? "entries" : "exits"]++;
  const scale = (height / 2 - 2) / Math.max(...bars.flatMap(({ entries, exits }) => [entries, exits]));
  bars.forEach(({ entries, exits }, index) => {
    context.fillStyle = ink.accent;
    context.fillRect(index * MARK, height / 2 - 0.5, MARK - 1, -entries * scale);
    context.fillStyle = ink.dimmed;
    context.fillRect(index * MARK, height / 2 + 0.5, MARK - 1, exits * scale);
  });
}
