import { Button, Group, Paper, Title } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import type { ReactNode } from "react";

interface ListCardProps {
  title: string;
  addLabel: string;
  onAdd: () => void;
  children: ReactNode;
}

/** Rows under a title and a button that adds one. */
export function ListCard({ title, addLabel, onAdd, children }: ListCardProps) {
  return (
    <Paper withBorder className="rows" role="region" aria-label={title}>
      <Group justify="space-between" px="md" py="xs">
        <Title order={2}>{title}</Title>
        <Button variant="default" size="xs" leftSection={<IconPlus size={14} />} onClick={onAdd}>
          {addLabel}
        </Button>
      </Group>
      {children}
    </Paper>
  );
}
