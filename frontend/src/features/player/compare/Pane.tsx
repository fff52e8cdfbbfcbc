import { Text } from "@mantine/core";
import { type ReactNode, useCallback } from "react";
import { LabelName } from "@/components/LabelName";
import type { Showing } from "@/lib/api/schema";
import { formatDuration } from "@/lib/format";
import { useStore } from "@/lib/store";
import { ClipVideo } from "../ClipVideo";
import { clipAt } from "../footage";
import player from "../Player.module.css";
import type { Playhead } from "../playhead";
import type { TimeOf } from "./clocks";
import classes from "./Compare.module.css";
import type { Followers } from "./following";

interface PaneProps {
  name: string;
  heading: ReactNode;
  showing: Showing;
  playhead: Playhead;
  timeOf: TimeOf;
  followers: Followers;
  colours: Map<string, string>;
  /** False where neither side has footage. */
  hasScreen: boolean;
}

/** One person's half: who it is, their video and what they are doing. */
export function Pane({ name, heading, showing, playhead, timeOf, followers, colours, hasScreen }: PaneProps) {
  const clip = useStore(playhead, ({ time }) => clipAt(showing.clips, timeOf(time)));
  const step = useStore(playhead, ({ time }) =>
    showing.steps.find(({ start, end }) => start <= timeOf(time) && timeOf(time) <= end),
  );
  const elapsed = useStore(playhead, ({ time }) => formatDuration(Math.max(timeOf(time) - showing.start, 0)));
  const sync = useCallback(
    (video: HTMLVideoElement, offset: number) => followers.add(video, playhead, (time) => timeOf(time) - offset),
    [followers, playhead, timeOf],
  );
  return (
    <section className={classes.pane} aria-label={name}>
      {heading}
      {hasScreen && (
        <div className={`${player.screen} ${classes.screen}`}>
          {clip ? (
            <ClipVideo key={clip.id} clip={clip} playhead={playhead} sync={sync} />
          ) : (
            <Text size="sm" p="xs" ta="center">
              {showing.withheld
                ? "This footage may show a patient, and has not been cleared for you."
                : "No footage at this time"}
            </Text>
          )}
        </div>
      )}
      <div className={classes.now}>
        <span>{step && <LabelName name={step.label} colour={colours.get(step.label)} />}</span>
        <span>{elapsed}</span>
      </div>
    </section>
  );
}
