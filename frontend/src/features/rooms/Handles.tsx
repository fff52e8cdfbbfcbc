import { clamp } from "@mantine/hooks";
import type { KeyboardEvent, MouseEvent, PointerEvent } from "react";
import { type Frame, middleOf, type Point } from "@/lib/room/frame";
import classes from "./Rooms.module.css";

const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

interface HandlesProps {
  frame: Frame;
  /** Numbered from 1. One that has no place here yet is null. */
  points: (Point | null)[];
  /** What a point is called, before its number. */
  noun: string;
  /** Where they are, as in "on the plan". */
  place: string;
  /** The precision of a place, and the step of an arrow key, in the frame's unit. */
  decimals: number;
  onAdd: (point: Point) => void;
  onMove: (index: number, point: Point) => void;
  onRemove: (index: number) => void;
}

/** Numbered points in an SVG. A click or Enter adds one; a drag or the arrow keys move one, and Delete removes it. */
export function Handles({ frame, points, noun, place, decimals, onAdd, onMove, onRemove }: HandlesProps) {
  const { min, max } = frame.bounds;
  const settle = ([x, y]: Point): Point => [
    Number(clamp(x, min[0], max[0]).toFixed(decimals)),
    Number(clamp(y, min[1], max[1]).toFixed(decimals)),
  ];

  function pointedAt(event: MouseEvent<SVGElement>): Point {
    const { left, top } = event.currentTarget.ownerSVGElement!.getBoundingClientRect();
    return settle(frame.fromScreen([event.clientX - left, event.clientY - top]));
  }

  function addByKey(event: KeyboardEvent) {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onAdd(settle(middleOf(frame.bounds)));
  }

  function drag(event: PointerEvent<SVGElement>, index: number) {
    if (event.currentTarget.hasPointerCapture(event.pointerId)) onMove(index, pointedAt(event));
  }

  function nudge(event: KeyboardEvent, index: number, point: Point) {
    const arrow = ARROWS[event.key];
    if (arrow) {
      const pixels = 10 ** -decimals * (event.shiftKey ? 10 : 1) * frame.scale;
      const [x, y] = frame.toScreen(point);
      onMove(index, settle(frame.fromScreen([x + arrow[0] * pixels, y + arrow[1] * pixels])));
    } else if (event.key === "Delete" || event.key === "Backspace") onRemove(index);
    else return;
    event.preventDefault();
  }

  return (
    <>
      <rect
        className={classes.surface}
        width="100%"
        height="100%"
        role="button"
        tabIndex={0}
        aria-label={`Add a ${noun.toLowerCase()} ${place}`}
        onClick={(event) => onAdd(pointedAt(event))}
        onKeyDown={addByKey}
      />
      {points.map(
        (point, index) =>
          point && (
            <g
              key={index}
              className={classes.handle}
              transform={`translate(${frame.toScreen(point).join()})`}
              role="button"
              tabIndex={0}
              aria-label={`${noun} ${index + 1} ${place}`}
              aria-description="The arrow keys move it, and Delete removes it."
              onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
              onPointerMove={(event) => drag(event, index)}
              onKeyDown={(event) => nudge(event, index, point)}
            >
              <circle r={9} />
              <circle r={1.5} />
              <circle className={classes.tag} cx={14} cy={-14} r={7.5} />
              <text x={14} y={-14}>
                {index + 1}
              </text>
            </g>
          ),
      )}
    </>
  );
}
