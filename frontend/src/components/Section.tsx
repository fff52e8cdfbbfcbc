import { Box, Title } from "@mantine/core";
import { type ReactNode, useId } from "react";

/** One titled part of a side panel. */
export function Section({ title, children }: { title: string; children: ReactNode }) {
  const id = useId();
  return (
    <Box component="section" p="12px 16px 14px" aria-labelledby={id}>
      <Title order={2} id={id}>
        {title}
      </Title>
      {children}
    </Box>
  );
}
