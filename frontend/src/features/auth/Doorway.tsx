import { Paper, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { Logo } from "@/components/Logo";

/** The frame of the screens before signing in. */
export function Doorway({ title, summary, children }: { title: string; summary?: ReactNode; children?: ReactNode }) {
  return (
    <Stack component="main" align="center" justify="center" mih="90dvh" p="md" gap="lg">
      <title>{`${title} · Maneuvra`}</title>
      <Logo size={34} />
      <Paper withBorder p="xl" w="100%" maw={380}>
        <Stack gap="sm">
          <Title order={1}>{title}</Title>
          {summary && (
            <Text size="sm" c="dimmed" style={{ overflowWrap: "anywhere" }}>
              {summary}
            </Text>
          )}
          {children}
        </Stack>
      </Paper>
      <Text size="xs" c="dimmed" ta="center">
        A teaching and research tool, not a medical device.
      </Text>
    </Stack>
  );
}
