import { Button, Group, NativeSelect, Text, TextInput } from "@mantine/core";
import { IconArrowDown, IconArrowUp, IconX } from "@tabler/icons-react";
import type { ClipboardEvent, KeyboardEvent } from "react";
import { IconButton } from "@/components/IconButton";
import { isBlank, type LabelDraft } from "./drafts";
import classes from "./Editor.module.css";

interface LabelFieldsProps {
  label: LabelDraft;
  position: number;
  count: number;
  keys: string[];
  autoFocus: boolean;
  onChange: (changes: Partial<LabelDraft>) => void;
  onNext: () => void;
  onPaste: (names: string[]) => void;
  onMove: (step: 1 | -1) => void;
  onRemove: () => void;
}

export function LabelFields(props: LabelFieldsProps) {
  const { label, position, count, keys, autoFocus, onChange, onNext, onPaste, onMove, onRemove } = props;

  function addOnEnter(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (!isBlank(label)) onNext();
  }

  function pasteLines(event: ClipboardEvent) {
    const lines = event.clipboardData.getData("text").split(/[\r\n]+/);
    const names = lines.map((line) => line.trim()).filter(Boolean);
    if (names.length < 2) return;
    event.preventDefault();
    onPaste(names);
  }

  return (
    <div className={classes.label} role="group" aria-label={`Label ${position + 1}`}>
      <input
        type="color"
        aria-label="Colour"
        title="Colour"
        list="label-colours"
        className={classes.colour}
        value={label.colour}
        onChange={({ target }) => onChange({ colour: target.value })}
      />
      <TextInput
        aria-label="Label"
        placeholder="Label"
        size="xs"
        maxLength={100}
        required={!isBlank(label)}
        autoFocus={autoFocus}
        value={label.name}
        onChange={({ target }) => onChange({ name: target.value })}
        onKeyDown={addOnEnter}
        onPaste={pasteLines}
      />
      <TextInput
        aria-label="Description"
        placeholder="Description"
        size="xs"
        maxLength={300}
        className={classes.description}
        value={label.description}
        onChange={({ target }) => onChange({ description: target.value })}
        onKeyDown={addOnEnter}
      />
      <NativeSelect
        aria-label="Key"
        title="The key that sets it while labelling"
        size="xs"
        data={[...(label.key ? [] : [""]), ...keys.toSorted()].map((value) => ({
          value,
          label: value.toUpperCase() || "Any",
        }))}
        value={label.key}
        onChange={({ target }) => onChange({ key: target.value })}
      />
      <Group gap={0} wrap="nowrap">
        <IconButton label="Move up" icon={IconArrowUp} disabled={position === 0} onClick={() => onMove(-1)} />
        <IconButton
          label="Move down"
          icon={IconArrowDown}
          disabled={position === count - 1}
          onClick={() => onMove(1)}
        />
        <IconButton label="Remove or merge" icon={IconX} onClick={onRemove} />
      </Group>
    </div>
  );
}

interface GoingLabelProps {
  label: LabelDraft;
  heir: LabelDraft | undefined;
  onUndo: () => void;
}

/** Stands in for a label that will be merged or removed. */
export function GoingLabel({ label, heir, onUndo }: GoingLabelProps) {
  return (
    <Group justify="space-between" gap="xs" wrap="nowrap" className={classes.going}>
      <Text size="xs" style={{ overflowWrap: "anywhere" }}>
        <b>{label.name}</b> will be {heir ? "merged into" : "removed"} {heir && <b>{heir.name}</b>} when you save.
      </Text>
      <Button variant="subtle" size="compact-xs" mx={4} flex="none" autoFocus onClick={onUndo}>
        Keep it
      </Button>
    </Group>
  );
}
