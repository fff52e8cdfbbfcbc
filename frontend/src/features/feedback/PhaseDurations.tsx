import { Group, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { LabelName } from "@/components/LabelName";
import { MomentLink } from "@/components/MomentLink";
import { Section } from "@/components/Section";
import type { Feedback, PhaseDuration, Timeline, Track } from "@/lib/api/schema";
import { capitalize, formatDuration } from "@/lib/format";
import { useShownFeedback } from "./api";
import { CompareLink } from "./CompareLink";
import { basis, headline, verdictOf } from "./phase-words";
import classes from "./PhaseDurations.module.css";

interface PhaseDurationsProps {
  feedback: Feedback;
  tracks: Track[];
  timelines: Timeline[];
}

/** How long each phase took, beside the reference. */
export function PhaseDurations({ feedback, tracks, timelines }: PhaseDurationsProps) {
  const shown = useShownFeedback(feedback);
  const durations = shown?.phases;
  if (!durations) return null;
  const { track_name, phases, notice } = durations;
  const track = tracks.find(({ name }) => name === track_name);
  const timeline = timelines.find((one) => one.track === track?.id);
  const longest = Math.max(...phases.flatMap(({ seconds, reference }) => [seconds, reference?.high ?? 0]));
  const notes = [
    basis(phases),
    phases.some(({ reference }) => reference) && "A frame on a bar marks its range.",
    notice,
    timeline?.source === "model" && !timeline.approved && "These times come from a model’s draft, and may be wrong.",
  ];
  return (
    <Section title={`${capitalize(track_name)} durations`}>
      <Text size="sm" mt={4} style={{ textWrap: "pretty" }}>
        {headline(phases)}
      </Text>
      <ul className={classes.phases}>
        {phases.map((phase) => (
          <Phase
            key={phase.label}
            phase={phase}
            longest={longest}
            colour={track?.labels.find(({ name }) => name === phase.label)?.colour}
          >
            {phase.has_example && <CompareLink person={shown.person?.id} track={track?.id} label={phase.label} />}
          </Phase>
        ))}
      </ul>
      <Text size="xs" c="dimmed">
        {notes.filter(Boolean).join(" ")}
      </Text>
    </Section>
  );
}

interface PhaseProps {
  phase: PhaseDuration;
  /** The seconds that fill a bar. */
  longest: number;
  colour: string | undefined;
  /** Another link. */
  children: ReactNode;
}

function Phase({ phase: { label, seconds, start, end, complete, reference }, longest, colour, children }: PhaseProps) {
  const percent = (part: number) => `${(100 * part) / longest}%`;
  return (
    <li>
      <div className={classes.line}>
        <span>
          <LabelName name={label} colour={colour} />
          {!complete && " (in part)"}
        </span>
        <span>{formatDuration(seconds)}</span>
      </div>
      <div className={classes.bar} aria-hidden>
        <i style={{ width: percent(seconds), background: colour }} />
        {reference && <b style={{ left: percent(reference.low), width: percent(reference.high - reference.low) }} />}
      </div>
      <div className={classes.line} style={{ flexWrap: "wrap", rowGap: 0 }}>
        <Text span size="xs" c={reference?.verdict === "longer" ? undefined : "dimmed"}>
          {reference && verdictOf(seconds, reference)}
        </Text>
        <Group gap={12}>
          <MomentLink start={start} end={end} />
          {children}
        </Group>
      </div>
    </li>
  );
}
