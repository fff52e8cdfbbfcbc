import { useEffect, useRef } from "react";
import type { Player } from "../player";
import classes from "./Timeline.module.css";

/** The playhead's line, and the moment being played, over all rows. Moving them repaints no canvas. */
export function Needle({ player: { playhead, viewport } }: { player: Player }) {
  const needle = useRef<HTMLDivElement>(null);
  const band = useRef<HTMLDivElement>(null);

  useEffect(() => {
    function place() {
      if (!needle.current || !band.current) return;
      const { time, moment } = playhead.state;
      needle.current.style.transform = `translateX(${viewport.shareOf(time) * 100}%)`;
      band.current.hidden = moment === null;
      if (!moment) return;
      band.current.style.left = `${viewport.shareOf(moment.start) * 100}%`;
      band.current.style.width = `${((moment.end - moment.start) / viewport.length) * 100}%`;
    }
    place();
    const subscriptions = [playhead.subscribe(place), viewport.subscribe(place)];
    return () => subscriptions.forEach((unsubscribe) => unsubscribe());
  }, [playhead, viewport]);

  return (
    <div className={classes.overlay}>
      <div>
        <div ref={band} className={classes.moment} hidden />
        <div ref={needle} className={classes.needle} />
      </div>
    </div>
  );
}
