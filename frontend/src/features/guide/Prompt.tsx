import { Box, Group, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";

/** One step: what to do, why, and the button that does it. */
export function Prompt({ title, action, children }: { title: string; action?: ReactNode; children: ReactNode }) {
  return (
    <Group mt="sm" gap="xs" justify="space-between">
      <Box flex="1 1 320px" maw={680} aria-live="polite">
        <Title order={2}>{title}</Title>
        <Text size="sm" c="dimmed">
          {children}
        </Text>
      </Box>
      {action && <Group gap="xs">{action}</Group>}
    </Group>
  );
}
