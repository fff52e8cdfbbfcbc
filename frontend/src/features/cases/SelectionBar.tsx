import { Button, Group, Paper, Text } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { IconPencil, IconX } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { IconButton } from "@/components/IconButton";
import { onDemand } from "@/components/on-demand";
import { formatCount } from "@/lib/format";
import { allCases, type CaseQuery } from "./api";
import classes from "./CaseList.module.css";
import type { Selection } from "./selection";

const EditCases = onDemand(async () => (await import("./EditCases")).EditCases);

/** What can be done with the ticked cases. It stays in view while the list scrolls. */
export function SelectionBar({ selection, filters }: { selection: Selection; filters: CaseQuery }) {
  const [isEditing, setEditing] = useState(false);
  const selectAll = useMutation({
    mutationFn: async () => (await allCases(filters)).map(({ id }) => id),
    onSuccess: (ids) => selection.mark(ids, true),
  });
  const hasAll = selectAll.data?.every((id) => selection.ids.has(id));

  function finish(edited: number) {
    notifications.show({ message: `${formatCount(edited, "case")} changed.` });
    selection.clear();
  }

  return (
    <Paper withBorder shadow="md" py={8} pl="md" pr={8} className={classes.bar} role="region" aria-label="Selection">
      <Group gap="xs" justify="center">
        <Text size="sm" fw={550} role="status">
          {selection.ids.size} selected
        </Text>
        {!hasAll && (
          <Button variant="subtle" size="xs" px={6} loading={selectAll.isPending} onClick={() => selectAll.mutate()}>
            {Object.values(filters).some(Boolean) ? "All that match" : "All cases"}
          </Button>
        )}
        <Button size="xs" leftSection={<IconPencil size={14} />} onClick={() => setEditing(true)}>
          Edit
        </Button>
        <IconButton label="Select none" icon={IconX} size={30} onClick={selection.clear} />
      </Group>
      {isEditing && <EditCases ids={[...selection.ids]} onSaved={finish} onClose={() => setEditing(false)} />}
    </Paper>
  );
}
