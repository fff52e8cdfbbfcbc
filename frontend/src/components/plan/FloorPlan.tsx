import { useElementSize } from "@mantine/hooks";
import { type ReactNode, useMemo } from "react";
import type { Room } from "@/lib/api/schema";
import { type Bounds, fitFrame, type Frame, gridLines } from "@/lib/room/frame";
import classes from "./FloorPlan.module.css";
import { ZoneShape } from "./ZoneShape";

const MARGIN = 26; // pixels, for the scale

export type Plan = Pick<Room, "width" | "length" | "origin_x" | "origin_y" | "zones" | "plan_url">;

export function planFrame(room: Plan, width: number, height: number): Frame {
  const { origin_x: x = 0, origin_y: y = 0 } = room;
  const bounds: Bounds = { min: [x, y], max: [x + room.width, y + room.length] };
  return fitFrame(bounds, { width, height, margin: MARGIN, yUp: true });
}

interface FloorPlanProps {
  room: Plan;
  /** More SVG, on top. */
  children?: (frame: Frame) => ReactNode;
}

/** A room from above, with its zones and a grid in metres. It fills its positioned parent. */
export function FloorPlan({ room, children }: FloorPlanProps) {
  const { ref, width, height } = useElementSize<HTMLDivElement>();
  const frame = useMemo(() => planFrame(room, width, height), [room, width, height]);
  return (
    <div ref={ref} className={classes.plan}>
      {width > 0 && (
        <svg role="group" aria-label="Floor plan">
          <Floor frame={frame} drawing={room.plan_url} />
          {room.zones.map((zone, index) => (
            <ZoneShape key={index} zone={zone} frame={frame} />
          ))}
          {children?.(frame)}
        </svg>
      )}
    </div>
  );
}

function Floor({ frame, drawing }: { frame: Frame; drawing: string | null }) {
  const { min, max } = frame.bounds;
  const [left, bottom] = frame.toScreen(min);
  const [right, top] = frame.toScreen(max);
  const columns = gridLines(min[0], max[0], frame.scale).map((x) => [x, frame.toScreen([x, 0])[0]] as const);
  const rows = gridLines(min[1], max[1], frame.scale).map((y) => [y, frame.toScreen([0, y])[1]] as const);
  const lines = [...columns.map(([, x]) => `M${x},${top}V${bottom}`), ...rows.map(([, y]) => `M${left},${y}H${right}`)];
  const box = { x: left, y: top, width: right - left, height: bottom - top };
  return (
    <g aria-hidden>
      <rect className={classes.floor} {...box} />
      {drawing && <image href={drawing} preserveAspectRatio="none" opacity={0.45} {...box} />}
      <path className={classes.grid} d={lines.join("")} />
      <g className={classes.scale}>
        {columns.map(([metres, x], index) => (
          <text key={metres} x={x} y={bottom + 12} textAnchor="middle">
            {index === columns.length - 1 ? `${metres} m` : metres}
          </text>
        ))}
        {rows.map(([metres, y]) => (
          <text key={metres} x={left - 6} y={y} textAnchor="end">
            {metres}
          </text>
        ))}
      </g>
    </g>
  );
}
