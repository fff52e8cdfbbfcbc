import { Text } from "@mantine/core";
import { type ReactNode, useEffect, useState } from "react";
import { type Clip, syncVideo } from "./footage";
import type { Playhead } from "./playhead";

interface ClipVideoProps {
  clip: Clip;
  playhead: Playhead;
  sync?: typeof syncVideo;
  /** What lies over the video, once that has its size. */
  children?: (element: HTMLVideoElement) => ReactNode;
}

/** One clip, which follows the playhead. */
export function ClipVideo({ clip, playhead, sync = syncVideo, children }: ClipVideoProps) {
  const [element, setElement] = useState<HTMLVideoElement | null>(null);
  const [status, setStatus] = useState<"loading" | "loaded" | "failed">("loading");
  useEffect(() => (element ? sync(element, clip.offset, playhead) : undefined), [sync, element, clip.offset, playhead]);
  return (
    <>
      <video
        ref={setElement}
        src={clip.url}
        preload="auto"
        muted
        playsInline
        disablePictureInPicture
        hidden={status === "failed"}
        onClick={() => playhead.toggle()}
        onLoadedData={() => setStatus("loaded")}
        onError={() => setStatus("failed")}
      />
      {element && status === "loaded" && children?.(element)}
      {status === "failed" && (
        <Text size="sm" p="md" ta="center">
          This video did not load. Reload the page to try again; the timeline plays without it.
        </Text>
      )}
    </>
  );
}
