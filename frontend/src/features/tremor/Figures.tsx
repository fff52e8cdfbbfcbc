import { Anchor, Text } from "@mantine/core";
import type { Steadiness, SteadinessFigures } from "@/lib/api/schema";
import { formatDuration } from "@/lib/format";
import { formatAmplitude } from "./curves";
import classes from "./Tremor.module.css";

export type Task = "holding" | "moving";

export function FigureList({ figures }: { figures: [name: string, value: string][] }) {
  return (
    <dl className={classes.figures}>
      {figures.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Headline({ steadiness: { band_rms, rms, peak_hz } }: { steadiness: Steadiness }) {
  const figures: [string, string][] = [["Tremor, 6 to 14 Hz", formatAmplitude(band_rms)]];
  if (rms !== null) figures.push(["All movement", formatAmplitude(rms)]);
  figures.push(["Peak", peak_hz === null ? "None" : `${peak_hz.toFixed(1)} Hz`]);
  return <FigureList figures={figures} />;
}

interface TaskNoteProps {
  figures: SteadinessFigures;
  /** Null where the user may not correct it. With no task, the motion decides again. */
  onCorrect: ((task: Task | null) => void) | null;
}

/** Whether the instrument counts as held still or as moved on purpose, which decides what is shown. */
export function TaskNote({ figures: { steadiness, corrected }, onCorrect }: TaskNoteProps) {
  const { moving, seconds } = steadiness;
  const task = `${corrected ? "Marked as" : "It looks like"} ${moving ? "a moving task" : "holding still"}`;
  const correction = moving ? "It was holding still" : "It was moving on purpose";
  return (
    <Text size="xs" c="dimmed">
      RMS over {formatDuration(seconds)}. {task}
      {moving ? ", so only the tremor band counts: deliberate movement is not tremor. " : ". "}
      {onCorrect && (
        <Anchor
          component="button"
          inherit
          underline="always"
          onClick={() => onCorrect(corrected ? null : moving ? "holding" : "moving")}
        >
          {corrected ? "Let the motion decide" : correction}
        </Anchor>
      )}
    </Text>
  );
}
