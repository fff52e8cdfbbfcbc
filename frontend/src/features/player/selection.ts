import { clamp } from "@mantine/hooks";
import { Store } from "@/lib/store";
import type { Span } from "./playhead";

const SHORTEST = 0.01; // seconds, which is also as fine as the address holds them

const rounded = (time: number) => Number(time.toFixed(2));

/** The range that the user has chosen on the timeline, if any. Read it with `useStore(selection, ({ span }) => span)`. */
export class Selection extends Store<{ span: Span | null }> {
  #limits: Span = { start: -Infinity, end: Infinity };

  constructor(span: Span | null = null) {
    super({ span: null });
    this.choose(span);
  }

  setLimits(limits: Span): void {
    this.#limits = limits;
    this.choose(this.state.span);
  }

  /** The ends may come in either order. What has no length inside the case chooses nothing. */
  choose(span: Span | null): void {
    const ends = span && [span.start, span.end].map((time) => this.#inside(time));
    const chosen = ends && { start: Math.min(...ends), end: Math.max(...ends) };
    const next = chosen && chosen.end > chosen.start ? chosen : null;
    const now = this.state.span;
    if (next?.start !== now?.start || next?.end !== now?.end) this.set({ span: next });
  }

  /** Moves one end, which stops short of the other. */
  drag(edge: keyof Span, time: number): void {
    const { span } = this.state;
    if (!span) return;
    const limited = edge === "start" ? Math.min(time, span.end - SHORTEST) : Math.max(time, span.start + SHORTEST);
    this.choose({ ...span, [edge]: limited });
  }

  /** Sets one end. The other is the case's own, unless one is chosen that leaves a range. */
  mark(edge: keyof Span, time: number): void {
    const kept = { ...(this.state.span ?? this.#limits), [edge]: time };
    this.choose(kept.end - kept.start >= SHORTEST ? kept : { ...this.#limits, [edge]: time });
  }

  #inside(time: number): number {
    return clamp(rounded(time), this.#limits.start, this.#limits.end);
  }
}

/** The range that `from` and `to` name in a query. */
export function spanInQuery(query: URLSearchParams): Span | null {
  const [start = NaN, end = NaN] = ["from", "to"].map((name) => Number(query.get(name) || NaN));
  return Number.isFinite(start + end) && start < end ? { start, end } : null;
}
