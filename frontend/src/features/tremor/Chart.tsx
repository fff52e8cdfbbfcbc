import { useComputedColorScheme } from "@mantine/core";
import { useElementSize } from "@mantine/hooks";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import classes from "./Tremor.module.css";

const INKS = {
  light: { lines: ["#0d7680", "#c2570c", "#6741d9", "#47525c", "#737f8a"], text: "#5c6873", grid: "#eef1f3" },
  dark: { lines: ["#57bcc6", "#ffa94d", "#b197fc", "#dde3e8", "#87939e"], text: "#97a3ae", grid: "#2a3239" },
};
const DASHES = [[], [6, 3], [2, 2], [8, 3, 2, 3], [1, 4]]; // so that colour is never all that tells lines apart

export interface Plotted {
  places: number[];
  lines: { name: string; values: (number | null)[] }[];
  unit: string;
  formatPlace: (place: number) => string;
  /** The steps that ticks along the bottom may take. */
  steps?: number[];
  scale?: "from zero" | "logarithmic";
  shaded?: [number, number];
  marked?: number | null;
}

interface ChartProps {
  /** What it shows, for those who cannot see it. */
  label: string;
  /** Memoise it: a new one draws the chart again. */
  plotted: Plotted;
  height?: number;
  onPick?: (place: number) => void;
}

const rounded = (value: number) => String(Number(value.toPrecision(3)));
const powersOfTen: uPlot.Axis.Filter = (_plot, ticks) =>
  ticks.map((tick) => (tick.toExponential(0).startsWith("1") ? tick : null));

function underlay({ shaded, marked }: Plotted, colour: string) {
  return (plot: uPlot) => {
    const { ctx, bbox } = plot;
    const at = (place: number) => plot.valToPos(place, "x", true);
    ctx.save();
    ctx.fillStyle = `${colour}1a`;
    if (shaded) ctx.fillRect(at(shaded[0]), bbox.top, at(shaded[1]) - at(shaded[0]), bbox.height);
    ctx.fillStyle = colour;
    if (marked) ctx.fillRect(at(marked), bbox.top, uPlot.pxRatio, bbox.height);
    ctx.restore();
  };
}

function optionsOf(plotted: Plotted, ink: (typeof INKS)["light"]): Omit<uPlot.Options, "width" | "height"> {
  const { lines, unit, formatPlace, steps, scale } = plotted;
  const font = "11px Inter, system-ui, sans-serif";
  const axis = { stroke: ink.text, font, grid: { stroke: ink.grid, width: 1 }, ticks: { show: false } };
  const isLog = scale === "logarithmic";
  const fromZero: uPlot.Scale = { range: (_plot, _low, high) => [0, high * 1.1 || 1] };
  return {
    padding: [8, 18, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false } },
    scales: { x: { time: false }, y: isLog ? { distr: 3 } : scale ? fromZero : {} },
    axes: [
      { ...axis, size: 24, ...(steps && { incrs: steps }), values: (_plot, ticks) => ticks.map(formatPlace) },
      {
        ...axis,
        ...(isLog && { filter: powersOfTen, grid: { ...axis.grid, filter: powersOfTen } }),
        size: 44,
        label: unit,
        labelSize: 14,
        labelFont: font,
        values: (_plot, ticks) => ticks.map((tick: number | null) => (tick === null ? null : rounded(tick))),
      },
    ],
    series: [
      {},
      ...lines.map((_, index) => ({
        stroke: ink.lines[index],
        dash: DASHES[index],
        width: 1.5,
        points: { show: false },
      })),
    ],
    hooks: { drawAxes: [underlay(plotted, ink.lines[0]!)] },
  };
}

/** Lines over one axis, with their values under the pointer in the key. */
export function Chart({ label, plotted, height = 190, onPick }: ChartProps) {
  const { ref, width } = useElementSize<HTMLDivElement>();
  const host = useRef<HTMLDivElement>(null);
  const ink = INKS[useComputedColorScheme()];
  const [pointed, setPointed] = useState<number | null>(null);
  const pick = useEffectEvent((place: number) => onPick?.(place));

  useEffect(() => {
    if (width === 0 || !host.current) return;
    const data: uPlot.AlignedData = [plotted.places, ...plotted.lines.map(({ values }) => values)];
    const plot = new uPlot({ ...optionsOf(plotted, ink), width, height }, data, host.current);
    plot.hooks.setCursor = [({ cursor }) => setPointed(cursor.idx ?? null)];
    plot.over.onclick = ({ clientX }) => pick(plot.posToVal(clientX - plot.over.getBoundingClientRect().left, "x"));
    return () => plot.destroy();
  }, [plotted, ink, width, height]);

  const place = plotted.places[pointed ?? -1];
  return (
    <>
      <div
        ref={ref}
        className={classes.chart}
        style={{ height }}
        role="img"
        aria-label={label}
        data-picks={onPick && ""}
      >
        <div ref={host} />
      </div>
      <div className={classes.key}>
        {plotted.lines.map(({ name, values }, index) => {
          const value = values[pointed ?? -1];
          return (
            <span key={name}>
              <svg width={20} height={4} aria-hidden>
                <path d="M0 2h20" stroke={ink.lines[index]} strokeWidth={2} strokeDasharray={DASHES[index]?.join()} />
              </svg>
              {name} {typeof value === "number" && <b>{rounded(value)}</b>}
            </span>
          );
        })}
        {place !== undefined && <span>at {plotted.formatPlace(place)}</span>}
      </div>
    </>
  );
}
