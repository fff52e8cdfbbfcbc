import { toRgba } from "@mantine/core";
import { useCallback } from "react";
import { firstIndex } from "@/lib/search";
import classes from "../Player.module.css";
import type { Span } from "../playhead";
import { type Painter, type Sheet, useCanvas } from "../use-canvas";
import type { Viewport } from "../viewport";
import { envelope, type Trace } from "./traces";

const FAINT = 0.2; // the opacity under the line
const [ABOVE, BELOW] = [2, 1]; // pixels of margin
const DENSE = 0.5; // samples in a pixel, beyond which a line is slow to draw and shows no more than its envelope

interface PlotProps {
  name?: string;
  trace: Trace;
  low: number;
  high: number;
  colour: string;
  viewport: Viewport;
}

/** A signal as a strip, like a channel of sound in a video editor. */
export function Plot({ name, trace, low, high, colour, viewport }: PlotProps) {
  const painter: Painter = useCallback(
    (sheet) => {
      const scale = (sheet.height - ABOVE - BELOW) / (high > low ? high - low : 1);
      const yOf = (value: number) => sheet.height - BELOW - (value - low) * scale;
      const drawColumns = columnPainter(sheet, trace, colour, yOf);
      return () => {
        const view = viewport.state;
        const indexAt = (time: number) => firstIndex(trace[0].length, (index) => trace[0][index]! >= time);
        const [from, to] = [Math.max(indexAt(view.start) - 1, 0), Math.min(indexAt(view.end) + 1, trace[0].length)];
        if (to - from > DENSE * sheet.width) drawColumns(view);
        else drawLine(sheet, [trace[0].slice(from, to), trace[1].slice(from, to)], colour, yOf, view);
      };
    },
    [trace, low, high, colour, viewport],
  );
  return (
    <div className={classes.plot}>
      {name && <span>{name}</span>}
      <canvas ref={useCanvas(painter, viewport)} aria-hidden />
    </div>
  );
}

type Scale = (value: number) => number;

function drawLine({ context, width, height }: Sheet, [time, values]: Trace, colour: string, yOf: Scale, view: Span) {
  const [line, area] = [new Path2D(), new Path2D()];
  values.forEach((value, index) => {
    if (value === null) return;
    const [x, y] = [((time[index]! - view.start) / (view.end - view.start)) * width, yOf(value)];
    if ((values[index - 1] ?? null) === null) {
      line.moveTo(x, y);
      area.moveTo(x, height);
    }
    line.lineTo(x, y);
    area.lineTo(x, y);
    if ((values[index + 1] ?? null) === null) area.lineTo(x, height);
  });
  context.fillStyle = context.strokeStyle = colour;
  context.globalAlpha = FAINT;
  context.fill(area);
  context.globalAlpha = 1;
  context.stroke(line);
}

/** Sets the pixels of each column itself, from its greatest value to its least. */
function columnPainter({ context }: Sheet, trace: Trace, colour: string, yOf: Scale): (view: Span) => void {
  const { width, height } = context.canvas;
  const image = context.createImageData(width, Math.max(height, 1));
  const pixels = new Uint32Array(image.data.buffer);
  const { r, g, b } = toRgba(colour);
  const [solid = 0, faint = 0] = new Uint32Array(Uint8Array.of(r, g, b, 255, r, g, b, 255 * FAINT).buffer);
  const rowOf = (value: number) => Math.min(Math.max(Math.floor(yOf(value) * devicePixelRatio), 0), height - 1);
  return (view) => {
    const { least, greatest } = envelope(trace, view, width);
    pixels.fill(0);
    for (let column = 0; column < width; column++) {
      if (least[column]! > greatest[column]!) continue;
      const last = rowOf(least[column]!);
      for (let row = rowOf(greatest[column]!); row < height; row++) {
        pixels[row * width + column] = row <= last ? solid : faint;
      }
    }
    context.putImageData(image, 0, 0);
  };
}
