import { Anchor } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { LoadFailed } from "@/components/Loaded";
import type { Recording, StreamVideo } from "@/lib/api/schema";
import { useUrlState } from "@/lib/url-state";
import { streamsOf } from "./footage";
import type { Player } from "./player";
import classes from "./Player.module.css";
import { Screen } from "./Screen";
import { useShortcuts } from "./shortcuts";
import { signalSource, useSignals } from "./signals/api";
import { Paths } from "./signals/Paths";
import { Plots } from "./signals/Plots";
import type { Lane } from "./timeline/lanes";
import { Absence, Row } from "./timeline/Row";
import { Timeline } from "./timeline/Timeline";
import { Transport } from "./Transport";
import { KeyMomentsButton } from "./video/KeyMomentsButton";
import { ToolsPanel, VideoRows } from "./video/on-demand";

interface CasePlayerProps {
  caseId: string;
  player: Player;
  recordings: Recording[];
  lanes: Lane[];
  videos: UseQueryResult<StreamVideo[]>;
}

/** Video, paths, timelines and plots on one playhead, and the tools below them. */
export function CasePlayer({ caseId, player, recordings, lanes, videos }: CasePlayerProps) {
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
  const steps = active?.blocks ?? [];
  useShortcuts(player, steps);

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
      <Transport player={player} lanes={lanes.filter(({ thin }) => !thin)} steps={steps}>
        {moments.length > 0 && <KeyMomentsButton playhead={player.playhead} moments={moments} />}
      </Transport>
      <Timeline player={player} lanes={lanes} active={active} onActivate={({ id }) => setActiveId(id)}>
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
      {main?.summary?.tools?.[0] && (
        <div className={classes.below}>
          <ToolsPanel tools={main.summary.tools} duration={main.summary.duration} />
        </div>
      )}
    </>
  );
}
