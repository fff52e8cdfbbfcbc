import type { PointerEvent } from "react";
import { useStore } from "@/lib/store";
import type { Viewport } from "../viewport";
import classes from "./Timeline.module.css";

/** Shows which part of the case a zoomed view holds, and drags it. */
export function Scrollbar({ viewport }: { viewport: Viewport }) {
  const { start, end, origin, duration } = useStore(viewport, (state) => state);
  const whole = duration - origin;

  function centre(event: PointerEvent) {
    if (event.buttons !== 1) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const { left, width } = event.currentTarget.getBoundingClientRect();
    viewport.pan(origin + ((event.clientX - left) / width) * whole - viewport.timeAt(0.5));
  }

  return (
    <div
      className={classes.scrollbar}
      style={{ visibility: end - start < whole - 1e-6 ? "visible" : "hidden" }}
      onPointerDown={centre}
      onPointerMove={centre}
      aria-hidden
    >
      <div
        className={classes.thumb}
        style={{ left: `${((start - origin) / whole) * 100}%`, width: `${((end - start) / whole) * 100}%` }}
      />
    </div>
  );
}
