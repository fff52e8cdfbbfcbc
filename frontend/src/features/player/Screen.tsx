import { NativeSelect, Text } from "@mantine/core";
import { useEffect, useRef, useState } from "react";
import { useStore } from "@/lib/store";
import { useUrlState } from "@/lib/url-state";
import { type Clip, clipAt, syncVideo } from "./footage";
import classes from "./Player.module.css";
import type { Playhead } from "./playhead";

interface ScreenProps {
  playhead: Playhead;
  /** Each stream's parts, by its name. */
  streams: Map<string, Clip[]>;
}

export function Screen({ playhead, streams }: ScreenProps) {
  const [query, change] = useUrlState();
  const names = [...streams.keys()];
  const name = names.find((candidate) => candidate === query.get("stream")) ?? names[0] ?? "";
  const clip = useStore(playhead, ({ time }) => clipAt(streams.get(name) ?? [], time));
  return (
    <div className={classes.screen}>
      {clip ? <Video key={clip.id} clip={clip} playhead={playhead} /> : <Text size="sm">No footage at this time</Text>}
      {names.length > 1 && (
        <div className={classes.corner}>
          <NativeSelect
            aria-label="Video stream"
            size="xs"
            data={names}
            value={name}
            onChange={(event) => change({ stream: event.target.value })}
          />
        </div>
      )}
    </div>
  );
}

function Video({ clip, playhead }: { clip: Clip; playhead: Playhead }) {
  const video = useRef<HTMLVideoElement>(null);
  const [failed, setFailed] = useState(false);
  useEffect(() => syncVideo(video.current!, clip.offset, playhead), [clip.offset, playhead]);
  return (
    <>
      <video
        ref={video}
        src={clip.url}
        preload="auto"
        muted
        playsInline
        disablePictureInPicture
        hidden={failed}
        onClick={() => playhead.toggle()}
        onError={() => setFailed(true)}
      />
      {failed && (
        <Text size="sm" p="md" ta="center">
          This video did not load. Reload the page to try again; the timeline plays without it.
        </Text>
      )}
    </>
  );
}
