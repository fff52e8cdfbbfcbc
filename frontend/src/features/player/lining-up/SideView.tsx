import { Text } from "@mantine/core";
import { useMemo } from "react";
import { LoadFailed } from "@/components/Loaded";
import type { StreamVideo } from "@/lib/api/schema";
import { capitalize } from "@/lib/format";
import { useStore } from "@/lib/store";
import { ClipVideo } from "../ClipVideo";
import { clipAt, streamsOf } from "../footage";
import type { Player } from "../player";
import classes from "../Player.module.css";
import { signalSource, useSignals } from "../signals/api";
import { Paths } from "../signals/Paths";
import { Plots } from "../signals/Plots";
import { Absence, Row } from "../timeline/Row";
import { ActivityRow } from "../video/ActivityRow";
import type { Side } from "./pairing";

interface SideProps {
  caseId: string;
  side: Side;
  player: Player;
}

function useOwnSignals({ caseId, side }: SideProps) {
  const source = { ...signalSource(caseId, side.parts), only: side.parts.map(({ id }) => id) };
  return { source, signals: useSignals(source) };
}

/** One stream at its playhead: the video, or the instruments' paths. */
export function SidePicture(props: SideProps) {
  const { side, player } = props;
  const { source, signals } = useOwnSignals(props);
  const clips = useMemo(() => streamsOf(side.parts).get(side.name) ?? [], [side]);
  const clip = useStore(player.playhead, ({ time }) => clipAt(clips, time));
  if (side.kind === "kinematics") {
    return (
      <div className={classes.paths}>
        {signals.data && <Paths source={source} whole={signals.data} playhead={player.playhead} />}
        {signals.error && <LoadFailed error={signals.error} onRetry={() => signals.refetch()} />}
      </div>
    );
  }
  return (
    <div className={classes.screen}>
      {clip ? (
        <ClipVideo key={clip.id} clip={clip} playhead={player.playhead} />
      ) : (
        <Text size="sm" p="xs" ta="center">
          {clips.length > 0 ? "No footage at this time" : "You cannot watch this footage until it is cleared"}
        </Text>
      )}
    </div>
  );
}

/** How much it moves over time, whose peaks can be matched by eye. */
export function SideRows(props: SideProps & { videos: StreamVideo[] }) {
  const { side, player, videos } = props;
  const { source, signals } = useOwnSignals(props);
  const name = capitalize(side.name);
  if (side.kind === "kinematics") {
    return signals.data && <Plots source={source} whole={signals.data} viewport={player.viewport} speedAs={name} />;
  }
  const activity = videos.find(({ stream }) => stream === side.name)?.summary?.activity;
  return activity ? (
    <ActivityRow name={name} activity={activity} viewport={player.viewport} />
  ) : (
    <Row name={name}>
      <Absence>The motion in the picture is shown once the video has been scanned.</Absence>
    </Row>
  );
}
