import { useCallback } from "react";
import type { RoomFigures } from "@/lib/api/schema";
import { formatCount } from "@/lib/format";
import { Absence, Row } from "../timeline/Row";
import timeline from "../timeline/Timeline.module.css";
import { type Painter, useCanvas } from "../use-canvas";
import type { Viewport } from "../viewport";
import { paintHeadcount, paintPassages } from "./painting";

/** The timeline's rows of the headcount and of the doors. */
export function RoomRows({ figures, viewport }: { figures: RoomFigures; viewport: Viewport }) {
  const { headcount, peak_headcount: peak, passages } = figures;
  const counts: Painter = useCallback(
    (sheet) => () => paintHeadcount(sheet, headcount, peak, viewport.state),
    [headcount, peak, viewport],
  );
  const traffic: Painter = useCallback(
    (sheet) => () => paintPassages(sheet, passages, viewport.state),
    [passages, viewport],
  );
  const trafficCanvas = useCanvas(traffic, viewport);
  return (
    <>
      <Row name="Headcount" note={`0 to ${formatCount(peak, "person", "people")}`}>
        <canvas
          ref={useCanvas(counts, viewport)}
          className={timeline.lane}
          style={{ height: 56 }}
          data-scrub
          role="img"
          aria-label={`Headcount over time, up to ${peak}`}
        />
      </Row>
      <Row name="Doors" note="▲ entries, ▼ exits">
        {figures.doors.length === 0 ? (
          <Absence>Not counted until an admin has drawn the room’s doors.</Absence>
        ) : (
          <canvas
            ref={trafficCanvas}
            className={timeline.lane}
            data-scrub
            role="img"
            aria-label={`${formatCount(passages.length, "entry or exit", "entries and exits")} over time`}
          />
        )}
      </Row>
    </>
  );
}
