import { Box, Text } from "@mantine/core";
import type { Label } from "@/lib/api/schema";
import { LabelName } from "./LabelName";

/** Labels with their colours and what they mean. */
export function LabelKey({ labels }: { labels: Label[] }) {
  return (
    <Box component="ul" fz="xs" m={0} p={0} style={{ columnWidth: 360, columnGap: 24, listStyle: "none" }}>
      {labels.map(({ id, name, colour, description }) => (
        <Box component="li" key={id} py={2} pl={15} style={{ breakInside: "avoid", textIndent: -15 }}>
          <LabelName name={name} colour={colour} />
          <Text span inherit c="dimmed" ml={6}>
            {description}
          </Text>
        </Box>
      ))}
    </Box>
  );
}
