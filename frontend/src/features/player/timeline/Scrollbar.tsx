import type { PointerEvent } from "react";
import { useStore } from "@/lib/store";
import type { Viewport } from "../viewport";
import classes from "./Timeline.module.css";

/** Shows which part of the case a zoomed view holds, and drags it. */
export function Scrollbar({ viewport }: { viewport: Viewport }) {
  const { start, end, duration } = useStore(viewport, (state) => state);

  function centre(event: PointerEvent) {
    if (event.buttons !== 1) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const { left, width } = event.currentTarget.getBoundingClientRect();
    viewport.pan(((event.clientX - left) / width) * duration - viewport.timeAt(0.5));
  }

  return (
    <div
      className={classes.scrollbar}
      style={{ visibility: end - start < duration - 1e-6 ? "visible" : "hidden" }}
      onPointerDown={centre}
      onPointerMove={centre}
      aria-hidden
    >
      <div
        className={classes.thumb}
        style={{ left: `${(start / duration) * 100}%`, width: `${((end - start) / duration) * 100}%` }}
      />
    </div>
  );
}
