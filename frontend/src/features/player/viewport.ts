import { clamp } from "@mantine/hooks";
import { Store } from "@/lib/store";
import type { Span } from "./playhead";

const SHORTEST_VIEW = 1; // seconds

/** The case's earliest and latest time. */
interface Extent {
  origin: number;
  duration: number;
}

/** The part of the case that the timelines and plots show. */
export class Viewport extends Store<Span & Extent> {
  constructor() {
    super({ start: 0, end: SHORTEST_VIEW, origin: 0, duration: SHORTEST_VIEW });
  }

  get length(): number {
    return this.state.end - this.state.start;
  }

  get zoomed(): boolean {
    return this.length < this.state.duration - this.state.origin - 1e-6;
  }

  /** A view of everything stays one when a new recording makes the case longer. */
  setDuration(duration: number, origin = 0): void {
    const view = this.zoomed ? this.state : { start: origin, end: duration };
    this.#place(view.start, view.end - view.start, { origin, duration });
  }

  show({ start, end }: Span): void {
    this.#place(start, end - start);
  }

  fit(): void {
    this.show({ start: this.state.origin, end: this.state.duration });
  }

  pan(seconds: number): void {
    this.#place(this.state.start + seconds, this.length);
  }

  /** Zooms in by `factor`, keeping the time `anchor` where it is on screen. */
  zoom(factor: number, anchor: number): void {
    const length = this.#allowed(this.length / factor, this.state.duration - this.state.origin);
    this.#place(anchor - this.shareOf(anchor) * length, length);
  }

  /** Turns the page when `time` is out of sight. */
  reveal(time: number): void {
    if (!this.contains(time)) this.#place(time - this.length * 0.1, this.length);
  }

  contains(time: number): boolean {
    return time >= this.state.start && time <= this.state.end;
  }

  /** Where a time lies across the view: 0 at its left edge, 1 at its right. */
  shareOf(time: number): number {
    return (time - this.state.start) / this.length;
  }

  timeAt(share: number): number {
    return this.state.start + share * this.length;
  }

  #allowed(length: number, whole: number): number {
    return Math.min(Math.max(length, SHORTEST_VIEW), whole);
  }

  #place(wantedStart: number, wantedLength: number, { origin, duration }: Extent = this.state): void {
    const length = this.#allowed(wantedLength, duration - origin);
    const start = clamp(wantedStart, origin, duration - length);
    this.set({ start, end: start + length, origin, duration });
  }
}
