import { Group, NativeSelect, Text } from "@mantine/core";
import { IconPlayerPause, IconPlayerPlay } from "@tabler/icons-react";
import { IconButton } from "@/components/IconButton";
import { formatClock } from "@/lib/format";
import classes from "./Clearing.module.css";
import type { Mark } from "./marks";
import { RATES, type Video } from "./use-video";

export function Transport({ video, marks }: { video: Video; marks: Mark[] }) {
  const { time, duration, playing } = video;
  const share = (seconds: number) => `${(100 * seconds) / duration}%`;
  return (
    <Group gap="xs" px="xs" py={6} wrap="nowrap">
      <IconButton
        label={playing ? "Pause" : "Play"}
        icon={playing ? IconPlayerPause : IconPlayerPlay}
        onClick={video.toggle}
      />
      <Text size="sm" className={classes.clock}>
        {formatClock(time, 1)} / {formatClock(duration)}
      </Text>
      <div className={classes.bar}>
        {marks.map(({ start, end, rectangle }, index) => (
          <span
            key={index}
            data-rectangle={rectangle ? "" : undefined}
            style={{ left: share(start), width: share(Math.max(Math.min(end ?? duration, duration) - start, 0)) }}
          />
        ))}
        <input
          type="range"
          aria-label="Time"
          aria-valuetext={formatClock(time, 1)}
          max={duration}
          step="any"
          value={time}
          onChange={(event) => video.seek(event.target.valueAsNumber)}
        />
      </div>
      <NativeSelect
        size="xs"
        aria-label="Speed"
        value={video.rate}
        data={RATES.map((rate) => ({ value: String(rate), label: `${rate}×` }))}
        onChange={(event) => video.changeRate(Number(event.target.value))}
      />
    </Group>
  );
}
