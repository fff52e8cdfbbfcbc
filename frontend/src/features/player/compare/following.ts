import type { Playhead } from "../playhead";
import type { TimeOf } from "./clocks";

const AHEAD = 0.15; // seconds of watching in which a video makes up any drift
const SLOWEST = 0.0625; // browsers refuse rates outside these two
const FASTEST = 16;
const LOST = 0.5; // seconds of watching; further out than this, a video jumps
const STILL = 0.02; // seconds of video

/** Videos that follow one playhead, each at a pace of its own. The playhead waits for any that is loading. */
export class Followers {
  #videos = new Set<HTMLVideoElement>();

  get isWaiting(): boolean {
    return [...this.#videos].some(
      (video) => !video.error && (video.seeking || video.readyState < video.HAVE_CURRENT_DATA),
    );
  }

  /** A jump decodes from the last key frame and stutters, so drift is steered out through the rate. */
  add(video: HTMLVideoElement, playhead: Playhead, timeOf: TimeOf): () => void {
    let seeks = -1;

    function obey() {
      const { time, playing, rate } = playhead.state;
      if (video.readyState === video.HAVE_NOTHING || video.error) return;
      const [now, soon] = [time, time + AHEAD * rate].map((at) => Math.min(timeOf(at), video.duration)) as [
        number,
        number,
      ];
      const pace = Math.min((soon - video.currentTime) / AHEAD, FASTEST);
      const allowed = playing && playhead.state.seeks === seeks ? LOST * Math.max(rate, (soon - now) / AHEAD) : STILL;
      seeks = playhead.state.seeks;
      const jumps = Math.abs(video.currentTime - now) > allowed;
      if (jumps) video.currentTime = now;
      // play() would rewind a video that has ended, and is refused when a pause overtakes it.
      if (!playing || jumps || pace < SLOWEST || video.ended) return video.pause();
      if (Math.abs(video.playbackRate / pace - 1) > 0.1) video.playbackRate = pace;
      if (video.paused)
        video.play().catch((error: DOMException) => error.name === "NotAllowedError" && playhead.pause());
    }

    this.#videos.add(video);
    video.addEventListener("loadedmetadata", obey);
    const unsubscribe = playhead.subscribe(obey);
    obey();
    return () => {
      this.#videos.delete(video);
      video.removeEventListener("loadedmetadata", obey);
      unsubscribe();
    };
  }
}
