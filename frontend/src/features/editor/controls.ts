/** What the editor needs of the player, which is another feature. */
import type { Store } from "@/lib/store";
import type { Span } from "./edits";

type Watched<State extends object> = Pick<Store<State>, "state" | "subscribe">;

export interface Clock extends Watched<{
  time: number;
  duration: number | null;
  playing: boolean;
  looping: boolean;
  seeks: number;
}> {
  seek(time: number): void;
  step(frames: number): void;
  pause(): void;
  loop(span: Span): void;
  setMoment(span: Span | null): void;
}

export interface View extends Watched<Span> {
  readonly length: number;
  show(span: Span): void;
  shareOf(time: number): number;
  timeAt(share: number): number;
}

export interface Controls {
  playhead: Clock;
  viewport: View;
}

/** The playhead's time, to the microsecond. */
export function now({ state }: Clock): number {
  return Number(state.time.toFixed(6));
}
