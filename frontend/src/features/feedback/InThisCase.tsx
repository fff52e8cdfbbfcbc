import { Group, Text, Title } from "@mantine/core";
import { MomentLink } from "@/components/MomentLink";
import { Section } from "@/components/Section";
import type { PersonalFeedback } from "@/lib/api/schema";
import { capitalize } from "@/lib/format";
import classes from "./AdvicePanel.module.css";
import { CompareLink } from "./CompareLink";
import { timeSpent } from "./time-spent";

const MOST = 5;

/** What can be said from the case alone, until there is a reference to advise by. */
export function InThisCase({ shown: { person, performance, examples } }: { shown: PersonalFeedback }) {
  const spent = timeSpent(performance.occurrences).slice(0, MOST);
  if (spent.length === 0) return null;
  return (
    <Section title="Where the time went">
      <ol className={classes.findings}>
        {spent.map(({ label, seconds, text, longest }) => (
          <li key={label}>
            <Title order={3}>{capitalize(label)}</Title>
            <Text size="sm">{text}</Text>
            <Group gap="0 12px" mt={3}>
              <MomentLink start={longest.start} end={longest.end}>
                {seconds > longest.metrics.duration_s ? "Play the longest" : "Play it"}
              </MomentLink>
              {examples.includes(label) && <CompareLink person={person?.id} label={label} at={longest.start} />}
            </Group>
          </li>
        ))}
      </ol>
    </Section>
  );
}
