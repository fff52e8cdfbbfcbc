import type { Recording } from "@/lib/api/schema";
import type { Player } from "../player";
import { Playhead } from "../playhead";
import { Selection } from "../selection";
import { Viewport } from "../viewport";

const DRIFT = 0.1; // seconds of watching

/** Some parts of one stream, in order. */
export interface Side {
  name: string;
  kind: Recording["kind"];
  parts: Recording[];
}

/** The recording with its stream's later parts, which move with it, and the streams to line it up with. */
export function sidesOf(recording: Recording, recordings: Recording[]): { moved: Side; others: Side[] } {
  const read = recordings.filter(({ duration }) => duration !== null).sort((a, b) => a.part - b.part);
  const sides = [...new Set(read.map(({ stream }) => stream))].map((name) => {
    const parts = read.filter(({ stream }) => stream === name);
    return { name, kind: parts[0]!.kind, parts };
  });
  const { stream: name, kind, part } = recording;
  const parts = read.filter((one) => one.stream === name && one.part >= part);
  const canWatch = (side: Side) => Number(side.parts.some(({ playback_url }) => playback_url));
  const others = sides.filter((side) => side.name !== name).sort((a, b) => canWatch(b) - canWatch(a));
  return { moved: { name, kind, parts }, others };
}

export function newPlayer(time: number, duration: number): Player {
  const player = { playhead: new Playhead(time), viewport: new Viewport(), selection: new Selection() };
  setExtent(player, 0, duration);
  return player;
}

function setExtent({ playhead, viewport }: Player, start: number, end: number): void {
  playhead.setDuration(end, start);
  viewport.setDuration(end, start);
}

/** Until it is undone, `moved` shows what would be at the time and in the view of `lead` after a move by `shift`. */
export function link(lead: Player, moved: Player, shift: number): () => void {
  const { origin, duration } = lead.viewport.state;
  setExtent(moved, origin - shift, duration - shift);
  let seeks = -1;

  function followTime() {
    const { time, playing, rate } = lead.playhead.state;
    const drift = Math.abs(moved.playhead.state.time - (time - shift));
    if (rate !== moved.playhead.state.rate) moved.playhead.setRate(rate);
    if (!playing && moved.playhead.state.playing) moved.playhead.pause();
    if (seeks !== lead.playhead.state.seeks || drift > (playing ? DRIFT * Math.max(rate, 1) : 0)) {
      seeks = lead.playhead.state.seeks;
      moved.playhead.seek(time - shift);
    }
    if (playing && time < duration) moved.playhead.play();
  }

  function followView() {
    const { start, end } = lead.viewport.state;
    moved.viewport.show({ start: start - shift, end: end - shift });
  }

  followTime();
  followView();
  const subscriptions = [lead.playhead.subscribe(followTime), lead.viewport.subscribe(followView)];
  return () => {
    subscriptions.forEach((unsubscribe) => unsubscribe());
    moved.playhead.pause();
    setExtent(moved, origin, duration);
  };
}
