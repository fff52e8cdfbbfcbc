import { noteActivity } from "@/lib/activity";
import { clamp } from "@mantine/hooks";
import { Store } from "@/lib/store";
import { firstEndingAfter } from "@/lib/search";

export interface Span {
  start: number;
  end: number;
}

export function isSameSpan(one: Span | null, other: Span | null): boolean {
  return one?.start === other?.start && one?.end === other?.end;
}

/** The frames of the footage on screen: one starts at `first`, and each lasts `length` seconds. */
export interface Frames {
  first: number;
  length: number;
}

/** The steps where there is no video. */
const TENTHS: Frames = { first: 0, length: 0.1 };

interface PlayheadState {
  /** Seconds on the case clock. */
  time: number;
  /** Null until the case has a recording. */
  duration: number | null;
  /** The earliest time: 0, unless a room's camera started before the case's clock. */
  origin: number;
  playing: boolean;
  rate: number;
  /** The moment being shown; playback stops at its end. */
  moment: Span | null;
  /** The moment starts again at its end, instead. */
  looping: boolean;
  /** The only stretches that play, in order and without overlaps. A moment still plays whole. */
  only: Span[] | null;
  /** Counts jumps, so that followers can tell one from time passing. */
  seeks: number;
}

/** Gives the case time while it has footage there, so that the playhead waits when a video buffers. */
export type Lead = () => number | null;

/** Where playback of these stretches goes on from `time`, or null after the last. */
export function resumeAt(only: Span[] | null, time: number): number | null {
  if (!only) return time;
  const stretch = only[firstEndingAfter(only, time)];
  return stretch ? Math.max(stretch.start, time) : null;
}

/** The one clock that video, timelines, plots and paths follow. It runs by itself where no video leads. */
export class Playhead extends Store<PlayheadState> {
  #lead: Lead | null = null;
  #frames: (() => Frames) | undefined;
  #frame = 0;
  #lastTick = 0;

  constructor(time = 0) {
    super({
      time,
      duration: null,
      origin: 0,
      playing: false,
      rate: 1,
      moment: null,
      looping: false,
      only: null,
      seeks: 0,
    });
  }

  setDuration(duration: number | null, origin = 0): void {
    this.set({ duration, origin });
    const { time } = this.state;
    if (duration !== null && (time > duration || time < origin)) this.seek(time);
  }

  setRate(rate: number): void {
    this.set({ rate });
  }

  playOnly(only: Span[] | null): void {
    this.set({ only });
  }

  follow(lead: Lead, frames?: () => Frames): () => void {
    [this.#lead, this.#frames] = [lead, frames];
    return () => {
      if (this.#lead === lead) [this.#lead, this.#frames] = [null, undefined];
    };
  }

  /** A loop goes on after a jump inside it. */
  seek(time: number): void {
    const { moment, looping } = this.state;
    const stays = looping && moment !== null && time >= moment.start && time < moment.end;
    this.#jump(time, stays ? moment : null, stays);
  }

  /** Undefined where no video is on screen. */
  get frames(): Frames | undefined {
    return this.#frames?.();
  }

  /** Pauses at the start of the frame that is `count` frames on, or back. */
  step(count: number): void {
    const { first, length } = this.frames ?? TENTHS;
    const shown = Math.floor((this.state.time - first) / length + 0.01);
    this.pause();
    this.seek(first + (shown + count) * length);
  }

  skip(seconds: number): void {
    this.seek(this.state.time + seconds);
  }

  play(): void {
    const { playing, time, duration, origin, moment, only } = this.state;
    if (playing || duration === null) return;
    if (moment && time >= moment.end && !this.state.looping) this.set({ moment: null });
    const stretches = this.state.moment ? null : only;
    const from = (time < duration ? resumeAt(stretches, time) : null) ?? stretches?.[0]?.start ?? origin;
    if (from !== time) this.seek(from);
    this.#lastTick = performance.now();
    this.#frame = requestAnimationFrame(this.#tick);
    this.set({ playing: true });
  }

  playMoment({ start, end }: Span): void {
    this.#jump(start, { start, end }, false);
    this.play();
  }

  /** Plays a stretch again and again, until a jump leaves it or the moment is set to null. */
  loop({ start, end }: Span): void {
    this.#jump(start, { start, end }, true);
    this.play();
  }

  /** Changes or ends the moment or the loop, with no jump. */
  setMoment(moment: Span | null): void {
    this.set({ moment, looping: moment !== null && this.state.looping });
  }

  pause(): void {
    cancelAnimationFrame(this.#frame);
    this.set({ playing: false });
  }

  toggle(): void {
    if (this.state.playing) this.pause();
    else this.play();
  }

  #jump(time: number, moment: Span | null, looping: boolean): void {
    const { origin, duration, seeks } = this.state;
    this.set({ time: clamp(time, origin, duration ?? Infinity), moment, looping, seeks: seeks + 1 });
  }

  #tick = (): void => {
    const now = performance.now();
    const { time, rate, duration, moment, looping, only } = this.state;
    const next = this.#lead?.() ?? time + ((now - this.#lastTick) / 1000) * rate;
    const stop = Math.min(moment?.end ?? only?.at(-1)?.end ?? Infinity, duration ?? 0);
    this.#lastTick = now;
    if (!looping) noteActivity(); // a loop would play on in an empty room
    if (next >= stop && moment && looping) {
      this.#frame = requestAnimationFrame(this.#tick);
      this.#jump(moment.start, moment, true);
      return;
    }
    if (next >= stop) {
      this.set({ time: Math.max(stop, time), playing: false });
      return;
    }
    this.#frame = requestAnimationFrame(this.#tick);
    const resumed = moment ? next : resumeAt(only, next)!;
    if (resumed > next) this.seek(resumed);
    else this.set({ time: next });
  };
}
