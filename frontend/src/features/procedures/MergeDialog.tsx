import { Button, Group, NativeSelect, Text } from "@mantine/core";
import { useState } from "react";
import { Dialog } from "@/components/Dialog";
import { formatCount } from "@/lib/format";
import type { LabelDraft } from "./drafts";

interface MergeDialogProps {
  label: LabelDraft;
  cases: number | undefined;
  heirs: LabelDraft[];
  onMerge: (row: string) => void;
  onClose: () => void;
}

export function MergeDialog({ label, cases, heirs, onMerge, onClose }: MergeDialogProps) {
  const [row, setRow] = useState("");

  function merge() {
    onMerge(row);
    onClose();
  }

  return (
    <Dialog title={`Merge “${label.name}” into another label`} onClose={onClose}>
      <Text size="sm" mb="sm">
        {cases ? `It is used in ${formatCount(cases, "case")}` : "Timelines, drafts or models rest on it"}, so it cannot
        just be removed. The other label takes over its segments, its history and what models have learnt. Once you
        save, this cannot be undone.
      </Text>
      <NativeSelect
        label="Merge into"
        description={heirs.length === 0 && "This track has no other label. Add one first, or rename this one."}
        data={[{ value: "", label: "Choose a label" }, ...heirs.map(({ row, name }) => ({ value: row, label: name }))]}
        value={row}
        onChange={({ target }) => setRow(target.value)}
        data-autofocus
      />
      <Group justify="flex-end" gap="xs" mt="lg">
        <Button variant="default" onClick={onClose}>
          Cancel
        </Button>
        <Button disabled={!row} onClick={merge}>
          Merge
        </Button>
      </Group>
    </Dialog>
  );
}
