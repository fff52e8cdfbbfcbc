import { useCallback } from "react";
import type { CameraBoxes } from "@/lib/api/schema";
import { fitFrame } from "@/lib/room/frame";
import type { Playhead } from "../playhead";
import { type Painter, useCanvas } from "../use-canvas";
import { paintBox } from "./painting";
import { boxesAt } from "./trails";

interface StaffBoxesProps {
  boxes: CameraBoxes;
  /** By track. */
  names: Map<number, string>;
  /** The picture's width over its height. */
  aspect: number;
  playhead: Playhead;
}

/** Marks each track on a camera's video, which is how one learns who it is. */
export function StaffBoxes({ boxes, names, aspect, playhead }: StaffBoxesProps) {
  const painter: Painter = useCallback(
    (sheet) => {
      const { toScreen } = fitFrame({ min: [0, 0], max: [aspect, 1] }, sheet);
      return () => {
        for (const { person, box } of boxesAt(boxes, playhead.state.time)) {
          const [left = 0, top = 0, right = 0, bottom = 0] = box;
          paintBox(
            sheet,
            toScreen([left * aspect, top]),
            toScreen([right * aspect, bottom]),
            person,
            names.get(person),
          );
        }
      };
    },
    [boxes, names, aspect, playhead],
  );
  return <canvas ref={useCanvas(painter, playhead)} role="img" aria-label="Boxes around the staff" />;
}
