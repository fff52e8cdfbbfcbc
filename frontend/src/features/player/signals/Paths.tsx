import { useCallback } from "react";
import type { HandSignals, Signals } from "@/lib/api/schema";
import { useStore } from "@/lib/store";
import type { Playhead } from "../playhead";
import { firstIndex } from "@/lib/search";
import { type Painter, type Sheet, useCanvas } from "../use-canvas";
import { type SignalSource, useSignals } from "./api";
import { handsOf, type Side } from "./hands";
import { PathsHeading, usePlane } from "./PathsHeading";
import { fit, placeAt, type Projection } from "./projection";
import { roundDown } from "./traces";

const TRAIL = 2.5; // seconds behind the tip that are drawn boldly
const SHORT_CASE = 180; // seconds; a longer case's samples are too sparse to draw a path from
const STRETCH = 90; // seconds of a longer case that are drawn at a time

interface PathsProps {
  source: SignalSource;
  whole: Signals;
  playhead: Playhead;
}

/** The instruments' paths seen along one axis, with each tip where it is at the playhead. */
export function Paths({ source, whole, playhead }: PathsProps) {
  const plane = usePlane();
  const start = useStore(playhead, ({ time, duration }) =>
    (duration ?? 0) > SHORT_CASE ? Math.floor(time / STRETCH) * STRETCH : null,
  );
  const span = start === null ? undefined : { start: Math.max(start - 5, 0), end: start + STRETCH + 5 };
  const { data: shown = whole, isPlaceholderData } = useSignals(source, span);

  const painter: Painter = useCallback(
    (sheet) => {
      const frame = { left: 20, top: 44, width: sheet.width - 40, height: sheet.height - 76 };
      const projection = fit(whole.hands, plane, frame);
      const backdrop = drawBackdrop(sheet, projection, shown);
      return () => {
        sheet.context.drawImage(backdrop, 0, 0, sheet.width, sheet.height);
        drawScale(sheet, projection);
        const { time } = playhead.state;
        const hands = handsOf(shown);
        for (const [side, hand] of hands) drawTip(sheet, projection, side, hand, time);
        if (!isPlaceholderData && !hands.some(([, hand]) => placeAt(projection, hand, time))) drawAbsence(sheet);
      };
    },
    [whole, shown, isPlaceholderData, plane, playhead],
  );
  const canvas = useCanvas(painter, playhead);

  return (
    <>
      <PathsHeading />
      <canvas ref={canvas} role="img" aria-label="Instrument paths" />
    </>
  );
}

export function trace(
  context: CanvasRenderingContext2D,
  { place }: Projection,
  hand: HandSignals,
  from: number,
  to: number,
) {
  let isDown = false;
  context.lineJoin = context.lineCap = "round";
  context.beginPath();
  for (let index = from; index < to; index++) {
    const point = place(hand, index);
    if (point && isDown) context.lineTo(...point);
    else if (point) context.moveTo(...point);
    isDown = point !== null;
  }
}

/** The faint paths, drawn once and copied to each frame. */
function drawBackdrop({ context: { canvas }, ink }: Sheet, projection: Projection, signals: Signals) {
  const backdrop = Object.assign(document.createElement("canvas"), {
    width: canvas.width,
    height: canvas.height,
  });
  const context = backdrop.getContext("2d")!;
  context.scale(devicePixelRatio, devicePixelRatio);
  context.globalAlpha = 0.3;
  for (const [side, hand] of handsOf(signals)) {
    context.strokeStyle = ink[side];
    trace(context, projection, hand, 0, hand.time.length);
    context.stroke();
  }
  return backdrop;
}

function drawTip({ context, ink }: Sheet, projection: Projection, side: Side, hand: HandSignals, time: number) {
  const indexAt = (moment: number) => firstIndex(hand.time.length, (index) => hand.time[index]! > moment);
  const tip = placeAt(projection, hand, time);
  if (!tip) return;
  context.strokeStyle = context.fillStyle = ink[side];
  context.lineWidth = 2;
  trace(context, projection, hand, indexAt(time - TRAIL), indexAt(time));
  context.lineTo(...tip);
  context.stroke();
  context.beginPath();
  context.arc(...tip, side === "single" ? 4 : 8, 0, 2 * Math.PI);
  context.fill();
  context.fillStyle = ink.paper;
  context.textAlign = "center";
  context.fillText({ left: "L", right: "R", single: "" }[side], tip[0], tip[1] + 0.5);
}

function drawAbsence({ context, width, height, ink }: Sheet) {
  context.fillStyle = ink.dimmed;
  context.textAlign = "right";
  context.fillText("Not recorded at this time", width - 12, height - 13);
}

export function drawScale({ context, height, ink }: Sheet, { pixelsPerMetre }: Projection) {
  const millimetres = roundDown((70 / pixelsPerMetre) * 1000);
  const length = (millimetres / 1000) * pixelsPerMetre;
  context.fillStyle = ink.dimmed;
  context.textAlign = "left";
  context.fillRect(12, height - 14, length, 1);
  context.fillText(`${Number(millimetres.toPrecision(1))} mm`, 18 + length, height - 13);
}
