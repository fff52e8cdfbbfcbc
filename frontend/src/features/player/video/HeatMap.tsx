import { useEffect, useRef } from "react";
import type { ToolUse } from "@/lib/api/schema";
import { nameOfTool } from "./tools";
import classes from "./Video.module.css";

/** Where in the picture a tool was: a pixel for each cell, which the browser enlarges smoothly. */
export function HeatMap({ use }: { use: ToolUse }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { heat } = use;
  useEffect(() => {
    const context = canvas.current!.getContext("2d")!;
    const most = Math.max(...heat.flat()) || 1;
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    context.fillStyle = getComputedStyle(context.canvas).color;
    heat.forEach((row, y) =>
      row.forEach((value, x) => {
        context.globalAlpha = Math.cbrt(value / most); // so that a resting place does not hide all the others
        context.fillRect(x, y, 1, 1);
      }),
    );
  }, [heat]);
  return (
    <canvas
      ref={canvas}
      width={heat[0]?.length}
      height={heat.length}
      className={classes.heat}
      data-side={use.side}
      role="img"
      aria-label={`Heat map: ${nameOfTool(use)}`}
    />
  );
}
