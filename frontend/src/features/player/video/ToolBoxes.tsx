import { useEffect, useState } from "react";
import type { Box } from "@/lib/api/schema";
import { useStore } from "@/lib/store";
import { type Playhead, resumeAt } from "../playhead";
import { type Footage, useBoxes } from "./api";
import { boxesAt, endOf, windowAt } from "./boxes";
import { nameOfTool } from "./tools";
import classes from "./Video.module.css";

interface ToolBoxesProps {
  footage: Footage;
  playhead: Playhead;
  /** Has its size already. */
  element: HTMLVideoElement;
  /** Of its part, on the case clock. */
  offset: number;
}

/** The time of the frame that a video has on screen, which lags behind the playhead during a seek. */
function useShownTime(element: HTMLVideoElement): number {
  const [time, setTime] = useState(element.currentTime);
  useEffect(() => {
    let handle = element.requestVideoFrameCallback(function note(_, { mediaTime }) {
      setTime(mediaTime);
      handle = element.requestVideoFrameCallback(note);
    });
    return () => element.cancelVideoFrameCallback(handle);
  }, [element]);
  return time;
}

/** The two hands' labels point away from each other, unless that is out of the picture. */
function isLabelledLeftward({ side, left, right }: Box): boolean {
  return left > 0.7 || (side === "left" && right > 0.3);
}

/** Boxes around the tools, in a frame that has the video's shape and is letterboxed as the video is. */
export function ToolBoxes({ footage, playhead, element, offset }: ToolBoxesProps) {
  const time = useShownTime(element) + offset;
  const window = windowAt(time);
  const { data, error } = useBoxes(footage, window);
  const ahead = useStore(playhead, ({ only }) => windowAt(resumeAt(only, endOf(window)) ?? time));
  useBoxes(footage, ahead);

  const aspect = element.videoWidth / element.videoHeight;
  const percent = (share: number) => `${share * 100}%`;
  return (
    <div className={classes.frame} style={{ aspectRatio: aspect, width: `min(100cqw, ${aspect * 100}cqh)` }}>
      {boxesAt(data?.frames ?? [], time).map((box, index) => (
        <div
          key={index}
          className={classes.box}
          role="img"
          aria-label={`Box around: ${nameOfTool(box)}`}
          data-side={box.side}
          data-high={box.top < 0.06 || undefined}
          data-leftward={isLabelledLeftward(box) || undefined}
          style={{ inset: [box.top, 1 - box.right, 1 - box.bottom, box.left].map(percent).join(" ") }}
        >
          <span>{nameOfTool(box)}</span>
        </div>
      ))}
      {error && <p>The boxes did not load. {error.message}</p>}
    </div>
  );
}
