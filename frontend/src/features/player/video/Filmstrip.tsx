import { useDebouncedValue, useElementSize } from "@mantine/hooks";
import { type KeyboardEvent, useCallback, useMemo } from "react";
import type { VideoSummary } from "@/lib/api/schema";
import { formatClock } from "@/lib/format";
import { useStore } from "@/lib/store";
import { clipAt } from "../footage";
import type { Player } from "../player";
import { layOut } from "../timeline/lanes";
import { type Painter, useCanvas } from "../use-canvas";
import type { Viewport } from "../viewport";
import { type Footage, pictureUrl } from "./api";
import { countReached, stepKeyFrame, tilesIn } from "./tiles";
import classes from "./Video.module.css";

const HEIGHT = 48; // pixels
const REST = 120; // milliseconds after a pan or zoom until new pictures are fetched

interface FilmstripProps {
  player: Player;
  footage: Footage;
  summary: VideoSummary;
}

/** The key frames: as many of their pictures as fit, over a rail with a mark for each. */
export function Filmstrip({ player: { playhead, viewport }, footage, summary }: FilmstripProps) {
  const times = summary.key_frames;
  const reached = useStore(playhead, ({ time }) => countReached(times, time));
  const last = times[reached - 1];

  function onKeyDown(event: KeyboardEvent) {
    const direction = event.key === "ArrowRight" ? 1 : event.key === "ArrowLeft" ? -1 : null;
    if (!direction || event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    playhead.seek(stepKeyFrame(times, playhead.state.time, direction) ?? playhead.state.time);
  }

  return (
    <div
      className={classes.filmstrip}
      data-scrub
      tabIndex={0}
      role="slider"
      aria-label="Key frames"
      aria-valuemin={0}
      aria-valuemax={times.length}
      aria-valuenow={reached}
      aria-valuetext={
        last === undefined ? "Before the first" : `${reached} of ${times.length}, at ${formatClock(last, 1)}`
      }
      onKeyDown={onKeyDown}
    >
      {footage.clips.length > 0 && <Pictures viewport={viewport} footage={footage} times={times} />}
      <Rail viewport={viewport} summary={summary} />
    </div>
  );
}

function Pictures({ viewport, footage, times }: { viewport: Viewport; footage: Footage; times: number[] }) {
  const { ref, width } = useElementSize<HTMLDivElement>();
  const view = useStore(viewport, (state) => state);
  const [slowView] = useDebouncedValue(view, REST);
  const aspect = footage.video.aspect ?? 4 / 3;
  const tiles = useMemo(
    () => tilesIn(times, slowView, width / (HEIGHT * aspect)).filter(({ time }) => clipAt(footage.clips, time)),
    [times, slowView, width, aspect, footage.clips],
  );
  const percentOf = (seconds: number) => `${(100 * seconds) / (view.end - view.start)}%`;
  return (
    <div ref={ref} className={classes.pictures} style={{ height: HEIGHT }}>
      {tiles.map(({ start, end, time }) => (
        <div
          key={`${footage.video.stream} ${time}`}
          style={{ left: percentOf(start - view.start), width: percentOf(end - start) }}
          title={`Key frame at ${formatClock(time, 1)}`}
          data-time={time}
        >
          <img src={pictureUrl(footage, time)} alt="" draggable={false} style={{ aspectRatio: aspect }} />
        </div>
      ))}
    </div>
  );
}

/** Every key frame as a tick, on the key moments as bands. */
function Rail({ viewport, summary }: { viewport: Viewport; summary: VideoSummary }) {
  const painter: Painter = useCallback(
    ({ context, width, height, ink }) => {
      const ticks = summary.key_frames.map((time) => ({ start: time, end: time }));
      return () => {
        context.fillStyle = ink.accent;
        context.globalAlpha = 0.35;
        for (const { left, right } of layOut(summary.key_moments, viewport.state, Math.floor(width))) {
          context.fillRect(left, 0, right - left, height);
        }
        context.globalAlpha = 1;
        const shown = layOut(ticks, viewport.state, Math.floor(width));
        // Crowded ticks would be one solid bar, which says nothing.
        if (shown.length < width / 4) for (const { left } of shown) context.fillRect(left, 0, 1, height);
      };
    },
    [summary, viewport],
  );
  return <canvas ref={useCanvas(painter, viewport)} className={classes.rail} />;
}
