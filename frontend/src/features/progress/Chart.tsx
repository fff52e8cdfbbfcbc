import { type KeyboardEvent, useState } from "react";
import { Link } from "react-router";
import type { Band, ProgressCase } from "@/lib/api/schema";
import { formatDate } from "@/lib/format";
import classes from "./Chart.module.css";
import { formatValue } from "./metrics";
import { formatTick, scaleFor } from "./scale";

interface ChartProps {
  name: string;
  cases: ProgressCase[];
  /** One for each case. */
  values: (number | null)[];
  unit: string;
  decimals: number;
  colour?: string | null;
  band?: Band | null;
  peers?: number;
  /** The address of a case's point. */
  linkTo: (kase: string) => string;
}

const percent = (share: number) => `${100 * share}%`;
const MOVES: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
const CROWDED = 30;

/** A value for each case, in order, as links. The chart is one tab stop, and the arrow keys move within it. */
export function Chart({ name, cases, values, unit, decimals, colour, band, peers, linkTo }: ChartProps) {
  const points = cases.flatMap((kase, index) => {
    const value = values[index];
    return value == null ? [] : [{ kase, value }];
  });
  const [chosen, choose] = useState<number | null>(null);
  const current = Math.min(chosen ?? Infinity, points.length - 1);
  const heights = [...points.map(({ value }) => value), band?.low ?? 0, band?.high ?? 0, peers ?? 0];
  const { ticks, share } = scaleFor(heights, unit);
  const across = (index: number) => (index + 0.5) / points.length;
  const describe = ({ kase, value }: (typeof points)[number]) =>
    [formatValue(value, unit, decimals), formatDate(kase.date), kase.title].filter(Boolean).join(" · ");

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    const move = MOVES[event.key];
    if (move === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    const links = event.currentTarget.querySelectorAll("a");
    links[Math.max(0, Math.min(current + move, links.length - 1))]?.focus();
  }

  const [first, last, pointed] = [points[0], points.at(-1), chosen === null ? undefined : points[current]];
  return (
    <div className={classes.chart} style={{ color: colour ?? "var(--mantine-color-anchor)" }}>
      <div
        className={classes.plot}
        role="group"
        aria-label={`${name}, case by case`}
        data-crowded={points.length > CROWDED || undefined}
        onKeyDown={onKeyDown}
        onMouseLeave={(event) => event.currentTarget.contains(document.activeElement) || choose(null)}
        onBlur={() => choose(null)}
      >
        {ticks.map((tick) => (
          <div key={tick} className={classes.tick} style={{ bottom: percent(share(tick)) }} aria-hidden>
            <span>{formatTick(tick, ticks, unit)}</span>
          </div>
        ))}
        {band && (
          <div
            className={classes.band}
            style={{ bottom: percent(share(band.low)), height: percent(share(band.high) - share(band.low)) }}
          />
        )}
        {peers !== undefined && <div className={classes.peers} style={{ bottom: percent(share(peers)) }} />}
        <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden>
          <polyline points={points.map(({ value }, index) => `${across(index)},${1 - share(value)}`).join(" ")} />
        </svg>
        {points.map((point, index) => (
          <Link
            key={point.kase.id}
            to={linkTo(point.kase.id)}
            aria-label={describe(point)}
            tabIndex={index === current ? 0 : -1}
            onFocus={() => choose(index)}
            onMouseEnter={() => choose(index)}
            style={{ left: percent(index / points.length), width: percent(1 / points.length) }}
          >
            <i style={{ bottom: percent(share(point.value)) }} />
          </Link>
        ))}
      </div>
      <div className={classes.dates} aria-hidden>
        {pointed ? (
          <b>{describe(pointed)}</b>
        ) : (
          <>
            {first && <span>{formatDate(first.kase.date)}</span>}
            {last && last !== first && <span>{formatDate(last.kase.date)}</span>}
          </>
        )}
      </div>
    </div>
  );
}

export function BandKey() {
  return <i className={`${classes.key} ${classes.band}`} />;
}

export function PeersKey() {
  return <i className={`${classes.key} ${classes.peers}`} />;
}
