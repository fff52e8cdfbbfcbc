import { useElementSize } from "@mantine/hooks";
import { useEffect, useRef } from "react";
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import classes from "../Player.module.css";
import type { Viewport } from "../viewport";
import type { Trace } from "./traces";

interface PlotProps {
  name?: string;
  trace: Trace;
  low: number;
  high: number;
  colour: string;
  viewport: Viewport;
}

/** A signal as a strip, like a channel of sound in a video editor. */
export function Plot({ name, trace, low, high, colour, viewport }: PlotProps) {
  const { ref, width, height } = useElementSize<HTMLDivElement>();
  const host = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (width === 0 || !host.current) return;
    const options: uPlot.Options = {
      width,
      height,
      padding: [2, 0, 1, 0],
      axes: [{ show: false }, { show: false }],
      cursor: { show: false },
      legend: { show: false },
      scales: {
        x: { time: false, range: () => [viewport.state.start, viewport.state.end] },
        y: { range: [low, high > low ? high : low + 1] },
      },
      series: [{}, { stroke: colour, fill: `${colour}33`, fillTo: low, width: 1, points: { show: false } }],
    };
    const plot = new uPlot(options, trace, host.current);
    const unsubscribe = viewport.subscribe(() => {
      plot.setScale("x", { min: viewport.state.start, max: viewport.state.end });
    });
    return () => {
      unsubscribe();
      plot.destroy();
    };
  }, [trace, low, high, colour, viewport, width, height]);

  return (
    <div ref={ref} className={classes.plot}>
      {name && <span>{name}</span>}
      <div ref={host} />
    </div>
  );
}
