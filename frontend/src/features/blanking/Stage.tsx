import { Text } from "@mantine/core";
import { type CSSProperties, type KeyboardEvent, type PointerEvent, useRef, useState } from "react";
import type { Rectangle } from "@/lib/api/schema";
import classes from "./Clearing.module.css";
import { between, isOn, type Mark, moved, nameOf, resized } from "./marks";
import type { Video } from "./use-video";

type Point = [number, number];

const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STEP = 0.01; // share of the picture
const CLICK = 0.015; // a shorter drag is a click

interface StageProps {
  url: string;
  video: Video;
  marks: Mark[];
  /** The marks before this index cannot be changed. */
  locked: number;
  /** The one that was just added, and takes the keyboard. */
  newest: number | null;
  onFocus: () => void;
  onAdd: (rectangle: Rectangle) => void;
  onChange: (index: number, mark: Mark | null) => void;
}

const percent = (share: number) => `${share * 100}%`;

function placed({ left, top, right, bottom }: Rectangle): CSSProperties {
  return { left: percent(left), top: percent(top), width: percent(right - left), height: percent(bottom - top) };
}

/** The video, in a box of exactly its shape, so that a share of the box is a share of the picture. */
export function Stage({ url, video, marks, locked, newest, onFocus, onAdd, onChange }: StageProps) {
  const [aspect, setAspect] = useState<number | null>(null);
  const [failed, setFailed] = useState(false);
  const [drawn, setDrawn] = useState<Rectangle | null>(null);
  const box = useRef<HTMLDivElement>(null);
  const drag = useRef<{ from: Point; edit?: (across: number, down: number) => void } | null>(null);

  function pointAt({ clientX, clientY }: PointerEvent): Point {
    const { left, top, width, height } = box.current!.getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / height];
  }

  function grab(event: PointerEvent, edit?: (across: number, down: number) => void) {
    if (event.button !== 0 || !aspect) return;
    event.stopPropagation();
    event.currentTarget.setPointerCapture(event.pointerId);
    drag.current = { from: pointAt(event), edit };
  }

  function follow(event: PointerEvent) {
    if (!drag.current) return;
    const { from, edit } = drag.current;
    const to = pointAt(event);
    if (edit) edit(to[0] - from[0], to[1] - from[1]);
    else if (drawn || Math.hypot(to[0] - from[0], to[1] - from[1]) > CLICK) setDrawn(between(from, to));
  }

  function release() {
    if (drawn) onAdd(drawn);
    drag.current = null;
    setDrawn(null);
  }

  function editable(mark: Mark, rectangle: Rectangle, index: number) {
    const editing = (how: typeof moved) => (across: number, down: number) =>
      onChange(index, { ...mark, rectangle: how(rectangle, across, down) });

    function press(event: KeyboardEvent) {
      const arrow = ARROWS[event.key];
      if (arrow) editing(event.shiftKey ? resized : moved)(arrow[0] * STEP, arrow[1] * STEP);
      else if (event.key === "Delete" || event.key === "Backspace") onChange(index, null);
      else if (event.key === "Escape" || event.key === "Enter") box.current?.focus();
      else return;
      event.preventDefault();
    }

    return (
      <button
        key={index}
        type="button"
        className={classes.rectangle}
        style={placed(rectangle)}
        autoFocus={index === newest}
        onFocus={onFocus}
        aria-label={nameOf(marks, index)}
        aria-description="The arrow keys move it, and with Shift resize it. Delete removes it."
        onKeyDown={press}
        onPointerDown={(event) => grab(event, editing(moved))}
      >
        <span className={classes.corner} onPointerDown={(event) => grab(event, editing(resized))} />
      </button>
    );
  }

  return (
    <div className={classes.stage}>
      <div
        ref={box}
        tabIndex={-1}
        className={classes.picture}
        style={{ "--aspect": aspect ?? 16 / 9 } as CSSProperties}
        onPointerDown={grab}
        onPointerMove={follow}
        onPointerUp={release}
        onPointerCancel={release}
      >
        <video
          {...video.props}
          src={url}
          muted
          playsInline
          aria-label="The video to clear"
          onResize={({ currentTarget: { videoWidth, videoHeight } }) => setAspect(videoWidth / videoHeight || null)}
          onLoadStart={() => setFailed(false)}
          onError={() => setFailed(true)}
        />
        {marks.some((mark) => !mark.rectangle && isOn(mark, video.time)) && (
          <div className={classes.veil}>Private range</div>
        )}
        {marks.map((mark, index) => {
          if (!mark.rectangle || !isOn(mark, video.time)) return null;
          if (index >= locked) return editable(mark, mark.rectangle, index);
          return <div key={index} className={classes.rectangle} style={placed(mark.rectangle)} />;
        })}
        {drawn && <div className={classes.rectangle} style={placed(drawn)} />}
        {failed && (
          <Text className={classes.veil} role="alert">
            The video did not load. Load the page again.
          </Text>
        )}
      </div>
    </div>
  );
}
