import { syncVideo } from "../footage";
import type { Playhead } from "../playhead";

const DRIFT = 0.25; // seconds of watching

/** Only one of several videos leads the playhead. The others jump back into step when they have drifted from it. */
export function keepInStep(video: HTMLVideoElement, offset: number, playhead: Playhead): () => void {
  function correct() {
    const { time, playing, rate } = playhead.state;
    if (!playing || video.seeking || video.readyState < video.HAVE_FUTURE_DATA) return;
    if (Math.abs(video.currentTime + offset - time) > DRIFT * Math.max(rate, 1)) video.currentTime = time - offset;
  }
  const stops = [syncVideo(video, offset, playhead), playhead.subscribe(correct)];
  return () => stops.forEach((stop) => stop());
}
