import { useEffect, useLayoutEffect, useState } from "react";
import { changedQuery } from "@/lib/url-state";
import { isSameSpan, Playhead } from "./playhead";
import { Selection, spanInQuery } from "./selection";
import { Viewport } from "./viewport";

export interface Player {
  playhead: Playhead;
  viewport: Viewport;
  selection: Selection;
}

// Safari refuses more than 100 changes of address in 30 s.
const ADDRESS_INTERVAL = 400; // milliseconds

function playerOfAddress(): Player {
  const query = new URLSearchParams(window.location.search);
  const span = spanInQuery(query);
  const time = Number(query.get("t") ?? span?.start ?? 0);
  return {
    playhead: new Playhead(Number.isFinite(time) ? time : 0),
    viewport: new Viewport(),
    selection: new Selection(span),
  };
}

/** Writes past the router, which would render the whole page for each change. */
function keepInAddress({ playhead, selection }: Player): () => void {
  const { pathname } = window.location;
  const text = (time: number | undefined) => (time === undefined ? null : String(Number(time.toFixed(2))));
  let timer: number | undefined;
  const write = () => {
    timer = undefined;
    const { span } = selection.state;
    const time = text(playhead.state.time);
    const search = changedQuery({ t: time === "0" ? null : time, from: text(span?.start), to: text(span?.end) });
    if (window.location.pathname !== pathname || search === window.location.search) return;
    history.replaceState(history.state, "", pathname + search);
  };
  const schedule = () => void (timer ??= window.setTimeout(write, ADDRESS_INTERVAL));
  const subscriptions = [playhead.subscribe(schedule), selection.subscribe(schedule)];
  return () => {
    subscriptions.forEach((unsubscribe) => unsubscribe());
    window.clearTimeout(timer);
  };
}

/** A range that is being played stays the chosen one as its ends are moved, and stops looping when it is dropped. */
function playWhatIsChosen({ playhead, selection }: Player): () => void {
  let before = selection.state.span;
  return selection.subscribe(() => {
    const { span } = selection.state;
    if (before && isSameSpan(playhead.state.moment, before)) playhead.setMoment(span);
    before = span;
  });
}

/** The view follows a jump, and playback that runs off its edge, but lets the user look elsewhere meanwhile. */
export function keepPlayheadInView({ playhead, viewport }: Player): () => void {
  let before = playhead.state;
  return playhead.subscribe(() => {
    const { time, seeks } = playhead.state;
    if (seeks !== before.seeks || viewport.contains(before.time)) viewport.reveal(time);
    before = playhead.state;
  });
}

/** The playhead, viewport and chosen range of one case, starting from `t`, `from` and `to` in the address. */
export function usePlayer(duration: number | null, origin = 0): Player {
  const [player] = useState(playerOfAddress);

  useLayoutEffect(() => {
    const end = duration !== null && duration > origin ? duration : null;
    player.playhead.setDuration(end, origin);
    if (end === null) return;
    player.viewport.setDuration(end, origin);
    player.selection.setLimits({ start: origin, end });
  }, [player, duration, origin]);

  useEffect(() => keepInAddress(player), [player]);
  useEffect(() => playWhatIsChosen(player), [player]);
  useEffect(() => keepPlayheadInView(player), [player]);
  useEffect(() => () => player.playhead.pause(), [player]);
  return player;
}
