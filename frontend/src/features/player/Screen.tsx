import { Button, NativeSelect, Text } from "@mantine/core";
import { useFullscreenElement } from "@mantine/hooks";
import { IconEye, IconEyeOff, IconMaximize, IconMinimize } from "@tabler/icons-react";
import type { MouseEvent } from "react";
import { IconButton } from "@/components/IconButton";
import { useStore } from "@/lib/store";
import { useUrlState } from "@/lib/url-state";
import { ClipVideo } from "./ClipVideo";
import { type Clip, clipAt } from "./footage";
import classes from "./Player.module.css";
import type { Playhead } from "./playhead";
import { useKeys } from "./shortcuts";
import type { Footage } from "./video/api";
import { ToolBoxes } from "./video/on-demand";

interface ScreenProps {
  playhead: Playhead;
  /** Each stream's parts, by its name. */
  streams: Map<string, Clip[]>;
  /** The stream to show. */
  name: string;
  /** That stream, if its tools have been followed. */
  boxed: Footage | undefined;
}

export function Screen({ playhead, streams, name, boxed }: ScreenProps) {
  const [query, change] = useUrlState();
  const clip = useStore(playhead, ({ time }) => clipAt(streams.get(name) ?? [], time));
  const { ref, fullscreen, toggle } = useFullscreenElement<HTMLDivElement>();
  const showsBoxes = query.get("boxes") !== "off";
  const toggleBoxes = () => boxed && change({ boxes: showsBoxes ? "off" : null });
  const toggleFullscreen = () => document.fullscreenEnabled && void toggle();
  useKeys({ b: toggleBoxes, f: toggleFullscreen });
  // A clicked button would take the focus, and with it the space bar.
  const keepFocus = (event: MouseEvent) => event.preventDefault();

  return (
    <div ref={ref} className={classes.screen}>
      {clip ? (
        <ClipVideo key={clip.id} clip={clip} playhead={playhead}>
          {(element) =>
            boxed &&
            showsBoxes && <ToolBoxes footage={boxed} playhead={playhead} element={element} offset={clip.offset} />
          }
        </ClipVideo>
      ) : (
        <Text size="sm">No footage at this time</Text>
      )}
      <div className={classes.corner}>
        {streams.size > 1 && (
          <NativeSelect
            aria-label="Video stream"
            size="xs"
            data={[...streams.keys()]}
            value={name}
            onChange={(event) => change({ stream: event.target.value })}
          />
        )}
        <div className={classes.switches} onMouseDown={keepFocus}>
          {boxed && (
            <Button
              variant="subtle"
              size="compact-xs"
              h={28}
              leftSection={showsBoxes ? <IconEye size={15} /> : <IconEyeOff size={15} />}
              title="Show or hide the boxes around the tools (B)"
              aria-pressed={showsBoxes}
              onClick={toggleBoxes}
            >
              Boxes
            </Button>
          )}
          {document.fullscreenEnabled && (
            <IconButton
              label={fullscreen ? "Leave full screen" : "Full screen"}
              icon={fullscreen ? IconMinimize : IconMaximize}
              onClick={toggleFullscreen}
            />
          )}
        </div>
      </div>
    </div>
  );
}
