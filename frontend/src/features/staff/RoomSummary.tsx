import { Box, Stack, Text } from "@mantine/core";
import { MomentLink } from "@/components/MomentLink";
import { Section } from "@/components/Section";
import type { RoomFigures } from "@/lib/api/schema";
import { findingsOf } from "./findings";

const MOMENT = 6; // seconds that a finding's link plays

export function RoomSummary({ figures }: { figures: RoomFigures }) {
  return (
    <Section title="In the room">
      <Stack component="ul" gap={10} m={0} mt={8} p={0} style={{ listStyle: "none" }}>
        {findingsOf(figures).map(({ headline, detail, time }) => (
          <Box component="li" key={headline}>
            <Text size="sm" fw={550}>
              {headline}
            </Text>
            <Text size="sm" c="dimmed">
              {detail} {time !== undefined && <MomentLink start={time} end={time + MOMENT} />}
            </Text>
          </Box>
        ))}
      </Stack>
      {figures.notices.map((notice) => (
        <Text key={notice} size="xs" c="dimmed" mt="xs">
          {notice}
        </Text>
      ))}
    </Section>
  );
}
