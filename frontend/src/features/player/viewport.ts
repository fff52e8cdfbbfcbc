import { clamp } from "@mantine/hooks";
import { Store } from "@/lib/store";
import type { Span } from "./playhead";

const SHORTEST_VIEW = 1; // seconds

/** The part of the case that the timelines and plots show. */
export class Viewport extends Store<Span & { duration: number }> {
  constructor() {
    super({ start: 0, end: SHORTEST_VIEW, duration: SHORTEST_VIEW });
  }

  get length(): number {
    return this.state.end - this.state.start;
  }

  get zoomed(): boolean {
    return this.length < this.state.duration - 1e-6;
  }

  /** A view of everything stays one when a new recording makes the case longer. */
  setDuration(duration: number): void {
    const view = this.zoomed ? this.state : { start: 0, end: duration };
    this.#place(view.start, view.end - view.start, duration);
  }

  show({ start, end }: Span): void {
    this.#place(start, end - start);
  }

  fit(): void {
    this.#place(0, this.state.duration);
  }

  pan(seconds: number): void {
    this.#place(this.state.start + seconds, this.length);
  }

  /** Zooms in by `factor`, keeping the time `anchor` where it is on screen. */
  zoom(factor: number, anchor: number): void {
    const length = this.#allowed(this.length / factor, this.state.duration);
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

  #allowed(length: number, duration: number): number {
    return Math.min(Math.max(length, SHORTEST_VIEW), duration);
  }

  #place(wantedStart: number, wantedLength: number, duration = this.state.duration): void {
    const length = this.#allowed(wantedLength, duration);
    const start = clamp(wantedStart, 0, duration - length);
    this.set({ start, end: start + length, duration });
  }
}
