import { Anchor } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import { type ReactNode, useMemo, useState } from "react";
import { LoadFailed } from "@/components/Loaded";
import type { Recording, StreamVideo } from "@/lib/api/schema";
import { useUrlState } from "@/lib/url-state";
import { streamsOf } from "./footage";
import type { Player } from "./player";
import classes from "./Player.module.css";
import type { Span } from "./playhead";
import { RANGE_SHORTCUTS, RangeBar, RangeButton } from "./RangeControls";
import { Screen } from "./Screen";
import { type Shortcut, SHORTCUTS, useShortcuts, VIDEO_SHORTCUTS } from "./shortcuts";
import { signalSource, useSignals } from "./signals/api";
import { Paths } from "./signals/Paths";
import { Plots } from "./signals/Plots";
import type { Block, Lane } from "./timeline/lanes";
import { Absence, Row } from "./timeline/Row";
import { Timeline } from "./timeline/Timeline";
import { Transport } from "./Transport";
import { KeyMomentsButton } from "./video/KeyMomentsButton";
import { ToolsPanel, VideoRows } from "./video/on-demand";

/** What an editor of timelines puts in place of the player's own controls for a range. */
export interface Editor {
  rates?: number[];
  /** The whole list of keys, for the help. */
  shortcuts: Shortcut[];
  /** The segments to step along. */
  steps: Block[];
  /** Between the transport and the timeline. */
  toolbar: ReactNode;
  /** Directly under the ruler. */
  row: ReactNode;
}

const KEYS = [...SHORTCUTS, ...RANGE_SHORTCUTS, ...VIDEO_SHORTCUTS];

interface CasePlayerProps {
  caseId: string;
  player: Player;
  recordings: Recording[];
  lanes: Lane[];
  videos: UseQueryResult<StreamVideo[]>;
  /** What can be done with a chosen range beside playing it, as `RangeAction`s. */
  rangeActions?: (span: Span) => ReactNode;
  /** More rows under the lanes, such as a `MarkRow`. */
  children?: ReactNode;
  editor?: Editor;
}

/** Video, paths, timelines and plots on one playhead, and the tools below them. */
export function CasePlayer({
  caseId,
  player,
  recordings,
  lanes,
  videos,
  rangeActions,
  children,
  editor,
}: CasePlayerProps) {
  const streams = useMemo(() => streamsOf(recordings), [recordings]);
  const [query] = useUrlState();
  const [main] = videos.data ?? [];
  const name = [query.get("stream"), main?.stream, ...streams.keys()].find((one) => one && streams.has(one)) ?? "";
  const video = name ? videos.data?.find(({ stream }) => stream === name) : main;
  const footage = useMemo(
    () => video && { caseId, video, clips: streams.get(video.stream) ?? [] },
    [caseId, video, streams],
  );
  const moments = video?.summary?.key_moments ?? [];

  const source = signalSource(caseId, recordings);
  const signals = useSignals(source);
  const whole = Object.keys(signals.data?.hands ?? {}).length > 0 ? signals.data : undefined;

  const [activeId, setActiveId] = useState<string>();
  const filled = lanes.filter(({ blocks }) => blocks.length > 0);
  const active = filled.find(({ id }) => id === activeId) ?? filled[0];
  const steps = editor?.steps ?? active?.blocks ?? [];
  useShortcuts(player, steps, editor?.rates);

  return (
    <>
      {(streams.size > 0 || source.version) && (
        <div className={classes.stage}>
          {streams.size > 0 && (
            <Screen
              playhead={player.playhead}
              streams={streams}
              name={name}
              boxed={video?.detector ? footage : undefined}
            />
          )}
          {source.version && (
            <div className={classes.paths}>
              {whole && <Paths source={source} whole={whole} playhead={player.playhead} />}
              {signals.error && <LoadFailed error={signals.error} onRetry={() => signals.refetch()} />}
            </div>
          )}
        </div>
      )}
      <Transport
        player={player}
        lanes={lanes.filter(({ thin }) => !thin)}
        steps={steps}
        rates={editor?.rates}
        shortcuts={editor?.shortcuts ?? KEYS}
      >
        {moments.length > 0 && <KeyMomentsButton playhead={player.playhead} moments={moments} />}
        {!editor && <RangeButton player={player} steps={steps} />}
      </Transport>
      {editor?.toolbar}
      <Timeline
        player={player}
        lanes={lanes}
        active={active}
        onActivate={({ id }) => setActiveId(id)}
        selects={!editor}
        first={editor?.row}
      >
        {children}
        {footage && main && <VideoRows player={player} footage={footage} main={main} />}
        {!videos.data && videos.error && (
          <Row name="Key frames">
            <Absence>
              They did not load. {videos.error.message}{" "}
              <Anchor component="button" inherit onClick={() => void videos.refetch()}>
                Try again
              </Anchor>
            </Absence>
          </Row>
        )}
        {whole && <Plots source={source} whole={whole} viewport={player.viewport} />}
      </Timeline>
      {!editor && <RangeBar player={player} actions={rangeActions} />}
      {!editor && main?.summary?.tools?.[0] && (
        <div className={classes.below}>
          <ToolsPanel tools={main.summary.tools} duration={main.summary.duration} />
        </div>
      )}
    </>
  );
}
