import { useEffect, useLayoutEffect, useState } from "react";
import { changedQuery } from "@/lib/url-state";
import { Playhead } from "./playhead";
import { Viewport } from "./viewport";

export interface Player {
  playhead: Playhead;
  viewport: Viewport;
}

// Safari refuses more than 100 changes of address in 30 s.
const ADDRESS_INTERVAL = 400; // milliseconds

function timeInAddress(): number {
  const time = Number(new URLSearchParams(window.location.search).get("t"));
  return Number.isFinite(time) ? time : 0;
}

/** Writes past the router, which would render the whole page for each change. */
function keepTimeInAddress(playhead: Playhead): () => void {
  const { pathname } = window.location;
  let timer: number | undefined;
  const write = () => {
    timer = undefined;
    const time = Number(playhead.state.time.toFixed(2));
    if (window.location.pathname !== pathname || time === timeInAddress()) return;
    history.replaceState(history.state, "", pathname + changedQuery({ t: time ? String(time) : null }));
  };
  const unsubscribe = playhead.subscribe(() => {
    timer ??= window.setTimeout(write, ADDRESS_INTERVAL);
  });
  return () => {
    unsubscribe();
    window.clearTimeout(timer);
  };
}

/** The view follows a jump, and playback that runs off its edge, but lets the user look elsewhere meanwhile. */
function keepPlayheadInView({ playhead, viewport }: Player): () => void {
  let before = playhead.state;
  return playhead.subscribe(() => {
    const { time, seeks } = playhead.state;
    if (seeks !== before.seeks || viewport.contains(before.time)) viewport.reveal(time);
    before = playhead.state;
  });
}

/** The playhead and viewport of one case, starting at the time in the address. */
export function usePlayer(duration: number | null, origin = 0): Player {
  const [player] = useState(() => ({ playhead: new Playhead(timeInAddress()), viewport: new Viewport() }));

  useLayoutEffect(() => {
    const end = duration !== null && duration > origin ? duration : null;
    player.playhead.setDuration(end, origin);
    if (end !== null) player.viewport.setDuration(end, origin);
  }, [player, duration, origin]);

  useEffect(() => keepTimeInAddress(player.playhead), [player]);
  useEffect(() => keepPlayheadInView(player), [player]);
  useEffect(() => () => player.playhead.pause(), [player]);
  return player;
}
