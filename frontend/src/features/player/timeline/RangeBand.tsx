import type { KeyboardEvent, PointerEvent } from "react";
import { useRef } from "react";
import { capitalize, formatClock } from "@/lib/format";
import { useStore } from "@/lib/store";
import type { Player } from "../player";
import type { Span } from "../playhead";
import classes from "./Timeline.module.css";

const BORDER = 0.04; // of the view: nearer to its side than this, a handle lies inside the range

/** The chosen range over all rows, with a handle at each end. */
export function RangeBand({ player }: { player: Player }) {
  const span = useStore(player.selection, (state) => state.span);
  return span && <Band player={player} span={span} />;
}

function Band({ player, span }: { player: Player; span: Span }) {
  const { playhead, viewport, selection } = player;
  const { origin, duration } = useStore(viewport, (state) => state);
  const grabbed = useRef<{ x: number; time: number }>(null);
  const shares = { start: viewport.shareOf(span.start), end: viewport.shareOf(span.end) };
  const [left, right] = [Math.max(shares.start, -0.1), Math.min(shares.end, 1.1)];

  /** The picture follows a moving end, unless it is playing. */
  function move(edge: keyof Span, time: number) {
    selection.drag(edge, time);
    const moved = selection.state.span;
    if (moved && !playhead.state.playing) playhead.seek(moved[edge]);
  }

  function grab(event: PointerEvent, edge: keyof Span) {
    event.currentTarget.setPointerCapture(event.pointerId);
    grabbed.current = { x: event.clientX, time: span[edge] };
  }

  function drag(event: PointerEvent, edge: keyof Span) {
    if (!grabbed.current || !event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const { width } = event.currentTarget.parentElement!.getBoundingClientRect();
    const time = grabbed.current.time + ((event.clientX - grabbed.current.x) / width) * viewport.length;
    move(edge, Math.min(Math.max(time, viewport.state.start), viewport.state.end));
  }

  function nudge(event: KeyboardEvent, edge: keyof Span) {
    const step = event.shiftKey ? 10 : 1;
    const by = { ArrowLeft: -step, ArrowRight: step, ",": -0.1, ".": 0.1, Home: -Infinity, End: Infinity }[event.key];
    if (by === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    move(edge, span[edge] + by);
  }

  return (
    <div className={classes.overlay}>
      <div>
        {left < right && (
          <div className={classes.range} style={{ left: `${left * 100}%`, width: `${(right - left) * 100}%` }} />
        )}
        {(["start", "end"] as const).map((edge) => (
          <div
            key={edge}
            className={classes.handle}
            style={{ left: `${shares[edge] * 100}%` }}
            data-edge={edge}
            data-inward={(edge === "start" ? shares.start < BORDER : shares.end > 1 - BORDER) || undefined}
            role="slider"
            tabIndex={0}
            aria-label={`${capitalize(edge)} of the range`}
            aria-valuemin={origin}
            aria-valuemax={duration}
            aria-valuenow={span[edge]}
            aria-valuetext={formatClock(span[edge], 1)}
            onFocus={() => viewport.reveal(span[edge])}
            onPointerDown={(event) => grab(event, edge)}
            onPointerMove={(event) => drag(event, edge)}
            onKeyDown={(event) => nudge(event, edge)}
          />
        ))}
      </div>
    </div>
  );
}
