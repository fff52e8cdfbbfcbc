import { useMemo, useState } from "react";
import { LoadFailed } from "@/components/Loaded";
import type { Recording } from "@/lib/api/schema";
import { streamsOf } from "./footage";
import type { Player } from "./player";
import classes from "./Player.module.css";
import { Screen } from "./Screen";
import { useShortcuts } from "./shortcuts";
import { signalSource, useSignals } from "./signals/api";
import { Paths } from "./signals/Paths";
import { Plots } from "./signals/Plots";
import type { Lane } from "./timeline/lanes";
import { Timeline } from "./timeline/Timeline";
import { Transport } from "./Transport";

interface CasePlayerProps {
  caseId: string;
  player: Player;
  recordings: Recording[];
  lanes: Lane[];
}

/** Video, paths, timelines and plots, on one playhead. */
export function CasePlayer({ caseId, player, recordings, lanes }: CasePlayerProps) {
  const streams = useMemo(() => streamsOf(recordings), [recordings]);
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
          {streams.size > 0 && <Screen playhead={player.playhead} streams={streams} />}
          {source.version && (
            <div className={classes.paths}>
              {whole && <Paths source={source} whole={whole} playhead={player.playhead} />}
              {signals.error && <LoadFailed error={signals.error} onRetry={() => signals.refetch()} />}
            </div>
          )}
        </div>
      )}
      <Transport player={player} lanes={lanes.filter(({ thin }) => !thin)} steps={steps} />
      <Timeline player={player} lanes={lanes} active={active} onActivate={({ id }) => setActiveId(id)}>
        {whole && <Plots source={source} whole={whole} viewport={player.viewport} />}
      </Timeline>
    </>
  );
}
