import { useElementSize } from "@mantine/hooks";
import { type ReactNode, useId } from "react";
import type { CameraCalibration } from "@/lib/api/schema";
import { fitFrame, type Frame, outline, type Point } from "@/lib/room/frame";
import classes from "./Rooms.module.css";

interface CameraPictureProps {
  url: string | null;
  size: Point;
  /** Its floor grid is drawn over the picture. */
  calibration: CameraCalibration | null;
  children: (frame: Frame) => ReactNode;
}

export function CameraPicture({ url, size, calibration, children }: CameraPictureProps) {
  const { ref, width, height } = useElementSize<HTMLDivElement>();
  const frameOf = (max: Point) => fitFrame({ min: [0, 0], max }, { width, height });
  // The camera may have been calibrated at another resolution than its picture has.
  const gridFrame = frameOf((calibration?.image_size ?? size) as Point);
  const [left, top] = gridFrame.toScreen([0, 0]);
  const edges = useId();
  return (
    <div ref={ref} className={classes.picture}>
      {url && <img src={url} alt="" draggable={false} />}
      {width > 0 && (
        <svg role="group" aria-label="The camera’s picture">
          <clipPath id={edges}>
            <rect x={left} y={top} width={width - 2 * left} height={height - 2 * top} />
          </clipPath>
          {calibration && (
            <g className={classes.floorGrid} clipPath={`url(#${edges})`} role="img" aria-label="Floor grid">
              {calibration.grid.map((line, index) => (
                <polyline key={index} points={outline(line, gridFrame)} />
              ))}
            </g>
          )}
          {children(frameOf(size))}
        </svg>
      )}
    </div>
  );
}
