import { Group, Stack, Text } from "@mantine/core";
import { LabelName } from "@/components/LabelName";
import { MomentLink } from "@/components/MomentLink";
import { Section } from "@/components/Section";
import type { ComparedPair } from "@/lib/api/schema";
import { formatDuration } from "@/lib/format";
import { difference, lostIn, secondsOf, stepsOf } from "./wording";

function verdictOf({ own, reference, alignment, losses }: ComparedPair): string {
  if (alignment.clues.length === 0) return "Watch the two in real time to see where they part.";
  if (losses.length === 0) return "No single part stands out as slower.";
  const lost = losses.reduce((sum, loss) => sum + lostIn(loss), 0);
  const madeUp = lost > secondsOf(own) - secondsOf(reference) + 0.1 ? " Other parts make up for some of it." : "";
  return `The time goes where the bars are joined by shading.${madeUp}`;
}

export function TimeLosses({ pair, colours }: { pair: ComparedPair; colours: Map<string, string> }) {
  const { own, reference, losses } = pair;
  return (
    <Section title={difference(own, reference)}>
      <Text size="sm" mt={4}>
        {formatDuration(secondsOf(own))} against {formatDuration(secondsOf(reference))}. {verdictOf(pair)}
      </Text>
      {losses.length > 0 && (
        <Stack component="ol" gap={10} mt={10} mb={0} p={0} aria-label="Where time was lost">
          {losses.map((loss) => (
            <Group component="li" key={loss.start} justify="space-between" align="baseline" wrap="nowrap">
              <div>
                <Text size="sm" fw={550}>
                  {formatDuration(lostIn(loss))} lost
                  {stepsOf(loss, own).map((step, index) => (
                    <span key={step}>
                      {index === 0 ? " in " : " and "}
                      <LabelName name={step} colour={colours.get(step)} />
                    </span>
                  ))}
                </Text>
                <Text size="xs" c="dimmed">
                  {formatDuration(secondsOf(loss))} for what takes the reference{" "}
                  {formatDuration(loss.reference_seconds)}
                </Text>
              </div>
              <MomentLink start={loss.start} end={loss.end} />
            </Group>
          ))}
        </Stack>
      )}
    </Section>
  );
}
