import { useComputedColorScheme } from "@mantine/core";
import { useElementSize, useMergedRef } from "@mantine/hooks";
import { useEffect, useRef } from "react";

export interface Ink {
  text: string;
  dimmed: string;
  line: string;
  paper: string;
  accent: string;
  left: string;
  right: string;
  single: string;
}

/** Canvases cannot read CSS variables. The hands' colours are Okabe and Ito's blue and vermilion. */
const INKS: Record<"light" | "dark", Ink> = {
  light: {
    text: "#1b2329",
    dimmed: "#5c6873",
    line: "#cfd6dc",
    paper: "#ffffff",
    accent: "#0d7680",
    left: "#0072b2",
    right: "#d55e00",
    single: "#0072b2",
  },
  dark: {
    text: "#dde3e8",
    dimmed: "#97a3ae",
    line: "#3b454e",
    paper: "#1b2126",
    accent: "#57bcc6",
    left: "#56b4e9",
    right: "#f09646",
    single: "#56b4e9",
  },
};

export function useInk(): Ink {
  return INKS[useComputedColorScheme("light", { getInitialValueInEffect: false })];
}

export interface Sheet {
  context: CanvasRenderingContext2D;
  /** In CSS pixels, as is all drawing. */
  width: number;
  height: number;
  ink: Ink;
}

/** Prepares what does not change from frame to frame, and returns the function that draws one. */
export type Painter = (sheet: Sheet) => () => void;

/** A sharp canvas that is drawn again whenever `source` changes, with no React render. */
export function useCanvas(painter: Painter, source: { subscribe: (listener: () => void) => () => void }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { ref, width, height } = useElementSize<HTMLCanvasElement>();
  const ink = useInk();

  useEffect(() => {
    const context = width > 0 ? canvas.current?.getContext("2d") : null;
    if (!context) return;
    context.canvas.width = Math.round(width * devicePixelRatio);
    context.canvas.height = Math.round(height * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);
    context.font = `500 11px ${getComputedStyle(context.canvas).fontFamily}`;
    context.textBaseline = "middle";
    const draw = painter({ context, width, height, ink });
    const redraw = () => {
      context.clearRect(0, 0, width, height);
      draw();
    };
    redraw();
    return source.subscribe(redraw);
  }, [painter, source, width, height, ink]);

  return useMergedRef(canvas, ref);
}
