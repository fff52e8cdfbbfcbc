import { useCallback } from "react";
import type { ComparedPair, Showing } from "@/lib/api/schema";
import { formatDuration } from "@/lib/format";
import { useStore } from "@/lib/store";
import type { Playhead } from "../playhead";
import { type Painter, type Sheet, useCanvas } from "../use-canvas";
import { type Clocks, warped } from "./clocks";
import classes from "./Compare.module.css";

const BAR = 14; // pixels
const THREAD_SPACING = 14;

interface RibbonProps {
  pair: ComparedPair;
  playhead: Playhead;
  clocks: Clocks;
  colours: Map<string, string>;
  /** Of the person's bar, and of the reference's. */
  names: [string, string];
}

/** The two occurrences on one scale of time, with threads between the moments that match. */
export function Ribbon({ pair, playhead, clocks, colours, names }: RibbonProps) {
  const { own, reference, alignment, losses } = pair;
  const longest = Math.max(own.end - own.start, reference.end - reference.start);
  const time = useStore(playhead, (state) => state.time);

  const painter: Painter = useCallback(
    (sheet) => {
      const { context, width, height, ink } = sheet;
      const x = (showing: Showing, at: number) => 1 + ((at - showing.start) / longest) * (width - 2);
      const [top, bottom] = [BAR, height - BAR];
      const thread = (at: number) => [x(own, at), x(reference, warped(alignment.warp, at))] as const;
      const count = Math.ceil(width / THREAD_SPACING);
      const threads = new Path2D();
      for (let index = 0; index <= count; index++) {
        const [from, to] = thread(own.start + (index / count) * (own.end - own.start));
        threads.addPath(new Path2D(`M${from} ${top}L${to} ${bottom}`));
      }
      const lost = losses.map(({ start, end }) => {
        const [[a, b], [c, d]] = [thread(start), thread(end)];
        return new Path2D(`M${a} ${top}L${c} ${top}L${d} ${bottom}L${b} ${bottom}Z`);
      });
      return () => {
        context.lineWidth = 1;
        context.strokeStyle = ink.line;
        context.stroke(threads);
        context.globalAlpha = 0.25;
        context.fillStyle = ink.right;
        lost.forEach((shape) => context.fill(shape));
        context.globalAlpha = 1;
        drawBar(sheet, own, 0, x, colours);
        drawBar(sheet, reference, bottom, x, colours);
        const now = playhead.state.time;
        const [from, to] = [x(own, clocks.own(now)), x(reference, clocks.reference(now))];
        context.lineWidth = 2;
        context.strokeStyle = ink.text;
        context.stroke(new Path2D(`M${from} 0V${top}L${to} ${bottom}V${height}`));
      };
    },
    [own, reference, alignment, losses, longest, playhead, clocks, colours],
  );
  const canvas = useCanvas(painter, playhead);

  return (
    <div className={classes.ribbon}>
      <div className={classes.names} aria-hidden>
        {names.map((name) => (
          <span key={name}>{name}</span>
        ))}
      </div>
      <div className={classes.threads}>
        <canvas ref={canvas} aria-hidden />
        <input
          type="range"
          aria-label="Position"
          aria-valuetext={formatDuration(Math.max(time - own.start, 0))}
          min={0}
          max={clocks.end - own.start}
          step="any"
          value={time - own.start}
          style={{ width: `${(100 * (clocks.end - own.start)) / longest}%` }}
          onChange={(event) => playhead.seek(own.start + event.target.valueAsNumber)}
          onKeyDown={(event) => event.key === " " && (event.preventDefault(), playhead.toggle())}
        />
      </div>
    </div>
  );
}

function drawBar(
  { context, ink }: Sheet,
  showing: Showing,
  top: number,
  x: (showing: Showing, at: number) => number,
  colours: Map<string, string>,
) {
  context.fillStyle = showing.steps.length > 0 ? ink.line : ink.accent;
  context.fillRect(0, top, x(showing, showing.end), BAR);
  for (const { label, start, end } of showing.steps) {
    context.fillStyle = colours.get(label) ?? ink.dimmed;
    context.fillRect(x(showing, start), top, Math.max(x(showing, end) - x(showing, start) - 1, 0.5), BAR);
  }
}
