import { Group, Paper, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";

interface PanelProps {
  title: string;
  summary?: ReactNode;
  /** Beside the title. */
  aside?: ReactNode;
  children?: ReactNode;
}

export function Panel({ title, summary, aside, children }: PanelProps) {
  return (
    <Paper withBorder p="md" miw={0} component="section" aria-label={title}>
      <Group justify="space-between" gap="xs">
        <Title order={2}>{title}</Title>
        {aside}
      </Group>
      {summary && (
        <Text size="xs" c="dimmed">
          {summary}
        </Text>
      )}
      {children}
    </Paper>
  );
}
