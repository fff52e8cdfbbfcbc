import { Box, Group, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";

interface PageProps {
  title: string;
  /** Beside the title. */
  marks?: ReactNode;
  summary?: ReactNode;
  actions?: ReactNode;
  width?: number;
  children: ReactNode;
}

export function Page({ title, marks, summary, actions, width = 1200, children }: PageProps) {
  return (
    <Box maw={width} mx="auto" px={{ base: "xs", sm: "lg" }} pt="md" pb={48}>
      <title>{`${title} · Maneuvra`}</title>
      <Group justify="space-between" mb="sm" gap="xs">
        <Box flex="1 1 220px" miw={0}>
          <Group gap="4px 10px">
            <Title order={1} style={{ overflowWrap: "anywhere" }}>
              {title}
            </Title>
            {marks}
          </Group>
          {summary && (
            <Text size="sm" c="dimmed" component="div">
              {summary}
            </Text>
          )}
        </Box>
        {actions && <Group gap="xs">{actions}</Group>}
      </Group>
      {children}
    </Box>
  );
}
