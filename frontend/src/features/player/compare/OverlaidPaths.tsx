import { useCallback } from "react";
import type { HandSignals, PathOverlay } from "@/lib/api/schema";
import { firstIndex } from "@/lib/search";
import player from "../Player.module.css";
import type { Playhead } from "../playhead";
import { handsOf, type Side } from "../signals/hands";
import { drawScale, trace } from "../signals/Paths";
import { PathsHeading, usePlane } from "../signals/PathsHeading";
import { fit, placeAt, type Projection } from "../signals/projection";
import { type Painter, type Sheet, useCanvas } from "../use-canvas";
import type { Clocks, Who } from "./clocks";
import classes from "./Compare.module.css";

const TRAIL = 300; // samples behind a tip that are drawn boldly
const DASHES: Record<Who, number[]> = { own: [], reference: [4, 4] };

interface OverlaidPathsProps {
  overlay: PathOverlay;
  playhead: Playhead;
  clocks: Clocks;
  names: [string, string];
}

/** Both people's paths in one picture: the person's solid, and the reference's dashed. */
export function OverlaidPaths({ overlay, playhead, clocks, names }: OverlaidPathsProps) {
  const plane = usePlane();

  const painter: Painter = useCallback(
    (sheet) => {
      const paths = (["reference", "own"] as const).flatMap((who) =>
        handsOf(overlay[who]).map(([side, hand]) => ({ who, side, hand })),
      );
      const all = Object.fromEntries(
        paths.map(({ who, side, hand }) => [who === "own" ? side : `${who} ${side}`, hand]),
      );
      const projection = fit(all, plane, { left: 20, top: 44, width: sheet.width - 40, height: sheet.height - 84 });
      return () => {
        drawScale(sheet, projection);
        for (const { who, side, hand } of paths)
          drawPath(sheet, projection, who, side, hand, clocks[who](playhead.state.time));
      };
    },
    [overlay, plane, playhead, clocks],
  );
  const canvas = useCanvas(painter, playhead);

  return (
    <div className={`${player.paths} ${classes.paths}`}>
      <PathsHeading />
      <canvas ref={canvas} role="img" aria-label="Both people’s instrument paths, overlaid" />
      <div className={classes.legend}>
        <span>{names[0]}</span>
        <span>{names[1]}</span>
      </div>
    </div>
  );
}

function drawPath(
  { context, ink }: Sheet,
  projection: Projection,
  who: Who,
  side: Side,
  hand: HandSignals,
  time: number,
) {
  const done = firstIndex(hand.time.length, (index) => hand.time[index]! > time);
  const tip = placeAt(projection, hand, time);
  context.save();
  context.strokeStyle = ink[side];
  context.setLineDash(DASHES[who]);
  context.globalAlpha = 0.5;
  context.lineWidth = 1;
  trace(context, projection, hand, 0, hand.time.length);
  context.stroke();
  context.globalAlpha = 1;
  context.lineWidth = 2;
  trace(context, projection, hand, Math.max(done - TRAIL, 0), done);
  context.stroke();
  if (tip) {
    const [inside, letter] = who === "own" ? [ink[side], ink.paper] : [ink.paper, ink[side]];
    context.setLineDash([]);
    context.beginPath();
    context.arc(...tip, side === "single" ? 4 : 7, 0, 2 * Math.PI);
    context.fillStyle = inside;
    context.fill();
    context.stroke();
    context.fillStyle = letter;
    context.textAlign = "center";
    context.fillText({ left: "L", right: "R", single: "" }[side], tip[0], tip[1] + 0.5);
  }
  context.restore();
}
