import { type SyntheticEvent, useEffect, useRef, useState } from "react";
import { changedQuery } from "@/lib/url-state";

export const RATES = [1, 2, 4, 8, 16];
const SETTLING = 400; // milliseconds before the time goes into the address

/** One recording's video on its own clock, which the address keeps as `t`. */
export function useVideo(duration: number) {
  const element = useRef<HTMLVideoElement | null>(null);
  const within = (time: number) => Math.min(Math.max(time, 0), duration);
  const [time, setTime] = useState(() => within(Number(new URLSearchParams(window.location.search).get("t")) || 0));
  const [playing, setPlaying] = useState(false);
  const [rate, setRate] = useState(1);

  useEffect(() => {
    const keep = () => window.history.replaceState(window.history.state, "", changedQuery({ t: time.toFixed(1) }));
    const timer = setTimeout(keep, SETTLING);
    return () => clearTimeout(timer);
  }, [time]);

  function seek(to: number) {
    setTime(within(to));
    if (element.current) element.current.currentTime = within(to);
  }

  return {
    time,
    duration,
    playing,
    rate,
    seek,
    /** Exact, where `time` lags while playing. */
    now: () => element.current?.currentTime ?? time,
    toggle: () => (playing ? element.current?.pause() : void element.current?.play().catch(() => setPlaying(false))),
    changeRate(to: number) {
      setRate(to);
      if (element.current) element.current.playbackRate = to;
    },
    props: {
      ref: (video: HTMLVideoElement | null) => void (element.current = video),
      onLoadedMetadata: ({ currentTarget: video }: SyntheticEvent<HTMLVideoElement>) =>
        void Object.assign(video, { currentTime: time, playbackRate: rate }),
      onTimeUpdate: ({ currentTarget: video }: SyntheticEvent<HTMLVideoElement>) =>
        void (video.readyState > video.HAVE_METADATA && setTime(video.currentTime)),
      onPlay: () => setPlaying(true),
      onPause: () => setPlaying(false),
      onEmptied: () => setPlaying(false),
    },
  };
}

export type Video = ReturnType<typeof useVideo>;
