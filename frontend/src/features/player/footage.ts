import type { Recording } from "@/lib/api/schema";
import type { Frames, Playhead } from "./playhead";

/** One part of a video stream. Case time = recording time + offset. */
export interface Clip {
  id: string;
  url: string;
  offset: number;
  duration: number;
}

/**
 * The clip to show at a case time, or null in a gap. Where two overlap, the later one in the list wins. The
 * last frame stays up when playback stops at the very end.
 */
export function clipAt(clips: Clip[], time: number): Clip | null {
  return clips.findLast(({ offset, duration }) => offset <= time && time <= offset + duration) ?? null;
}

const USUAL_FRAME = 1 / 30; // seconds, for a browser that does not tell a frame's length
// Browsers count in microseconds, so a seek to a frame's very start may show the frame before.
export const INSIDE_FRAME = 1e-4; // seconds

/** When the picture on screen starts and how long it lasts, from its own timestamps. */
export function framesOf(video: HTMLVideoElement, offset: number): Frames {
  const usual = { first: offset, length: USUAL_FRAME };
  if (!("VideoFrame" in window) || video.readyState < video.HAVE_CURRENT_DATA) return usual;
  const frame = new VideoFrame(video);
  const { timestamp, duration } = frame;
  frame.close();
  return duration ? { first: offset + timestamp / 1e6, length: duration / 1e6 } : usual;
}

/** Makes a video element follow the playhead's jumps and state, and lead its time while playing. */
export function syncVideo(video: HTMLVideoElement, offset: number, playhead: Playhead): () => void {
  let seeks = -1;

  function obey() {
    const { time, playing, rate } = playhead.state;
    if (video.readyState === video.HAVE_NOTHING || video.error) return;
    const overshot = !playing && Math.abs(video.currentTime + offset - time) > 0.25;
    if (playhead.state.seeks !== seeks || (overshot && !video.ended)) {
      seeks = playhead.state.seeks;
      video.currentTime = time - offset + INSIDE_FRAME;
    }
    if (video.playbackRate !== rate) video.playbackRate = rate;
    if (!playing && !video.paused) video.pause();
    // play() would rewind a video that has ended, and is refused when a pause overtakes it.
    if (playing && video.paused && video.currentTime < video.duration) {
      video.play().catch((error: DOMException) => error.name === "NotAllowedError" && playhead.pause());
    }
  }

  function lead(): number | null {
    if (video.error || video.ended) return null;
    const { time } = playhead.state;
    // A video's clock is coarser than ours: it must not pull the playhead back before the start of a segment.
    return video.readyState === video.HAVE_NOTHING || video.seeking ? time : Math.max(video.currentTime + offset, time);
  }

  let last = { first: offset, length: USUAL_FRAME };
  const frames = () => (video.seeking ? last : (last = framesOf(video, offset)));

  video.addEventListener("loadedmetadata", obey);
  const unsubscribe = playhead.subscribe(obey);
  const unfollow = playhead.follow(lead, frames);
  obey();
  return () => {
    video.removeEventListener("loadedmetadata", obey);
    unsubscribe();
    unfollow();
  };
}

/** The videos that the user may watch: each stream's parts in order, by its name. */
export function streamsOf(
  recordings: Pick<Recording, "id" | "stream" | "playback_url" | "offset" | "duration">[],
): Map<string, Clip[]> {
  const streams = new Map<string, Clip[]>();
  for (const { id, stream, playback_url: url, offset, duration } of recordings) {
    if (!url || duration === null) continue;
    streams.set(stream, [...(streams.get(stream) ?? []), { id, url, offset: offset ?? 0, duration }]);
  }
  return streams;
}
