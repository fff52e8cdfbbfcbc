import { Button, Group, NativeSelect, Paper, Stack, Text, TextInput } from "@mantine/core";
import { IconPlus, IconTrash } from "@tabler/icons-react";
import { useState } from "react";
import { IconButton } from "@/components/IconButton";
import type { ProcedureOptions, Track } from "@/lib/api/schema";
import { heirOf, isBlank, type LabelDraft, newLabel, stays, type TrackDraft } from "./drafts";
import classes from "./Editor.module.css";
import { GoingLabel, LabelFields } from "./LabelFields";
import { MergeDialog } from "./MergeDialog";

const KINDS: { value: Track["kind"]; label: string }[] = [
  { value: "phase", label: "Phases: steps of an operation" },
  { value: "maneuver", label: "Maneuvers: such as a knot" },
  { value: "gesture", label: "Gestures: a few seconds each" },
  { value: "other", label: "Other" },
];

interface TrackFieldsProps {
  index: number;
  tracks: TrackDraft[];
  options: ProcedureOptions;
  /** The cases that have each label in use. Until that is known, any saved label may be. */
  uses: Map<string, number> | undefined;
  onChange: (track: TrackDraft) => void;
  onRemove: () => void;
}

export function TrackFields({ index, tracks, options, uses, onChange, onRemove }: TrackFieldsProps) {
  const track = tracks[index]!;
  const { labels } = track;
  const [focused, setFocused] = useState<string>();
  const [merging, setMerging] = useState<LabelDraft>();
  const setLabels = (labels: LabelDraft[]) => onChange({ ...track, labels });
  const isInUse = ({ id }: LabelDraft) => id !== undefined && (uses?.has(id) ?? true);
  const hasTimelines = labels.some(isInUse);

  /** A label that had the chosen key gets this one's. */
  function change(label: LabelDraft, changes: Partial<LabelDraft>) {
    const swapped = (other: LabelDraft) => (other.key && other.key === changes.key ? { key: label.key } : {});
    setLabels(labels.map((one) => ({ ...one, ...(one.row === label.row ? changes : swapped(one)) })));
  }

  function insert(position: number, names: string[], among = labels) {
    const added: LabelDraft[] = [];
    const others = tracks.filter((other) => other !== track);
    for (const name of names) added.push(newLabel([...among, ...added], others, options, name));
    setLabels(among.toSpliced(position, 0, ...added));
    setFocused(added.at(-1)?.row);
  }

  function remove(label: LabelDraft) {
    if (isInUse(label) || labels.some(({ goesInto }) => goesInto === label.row)) setMerging(label);
    else if (label.id) change(label, { goesInto: "" });
    else setLabels(labels.filter((one) => one !== label));
  }

  function setKind(kind: Track["kind"]) {
    const followsKind = !track.id && kind !== "other" && ["", track.kind].includes(track.name);
    onChange({ ...track, kind, name: followsKind ? kind : track.name });
  }

  return (
    <Paper withBorder p="md" role="group" aria-label={`Track ${index + 1}`}>
      <Group gap={6} align="flex-end" mb="sm">
        <TextInput
          label="Track"
          flex="3 1 260px"
          required
          maxLength={100}
          value={track.name}
          onChange={({ target }) => onChange({ ...track, name: target.value })}
        />
        <NativeSelect
          label="Kind"
          flex="1 1 220px"
          data={KINDS}
          value={track.kind}
          onChange={({ target }) => setKind(target.value as Track["kind"])}
        />
        <IconButton
          label={hasTimelines ? "This track is in use, so it cannot be removed" : "Remove this track"}
          icon={IconTrash}
          size={30}
          mb={3}
          disabled={hasTimelines}
          onClick={onRemove}
        />
      </Group>
      <Stack gap={6}>
        <Text component="div" size="xs" c="dimmed" className={classes.heads} aria-hidden>
          <span>Label</span>
          <span>What it means (optional)</span>
          <span>Key</span>
        </Text>
        {labels.map((label, position) =>
          stays(label) ? (
            <LabelFields
              key={label.row}
              label={label}
              position={position}
              count={labels.length}
              keys={options.keys}
              autoFocus={label.row === focused}
              onChange={(changes) => change(label, changes)}
              onNext={() => insert(position + 1, [""])}
              onPaste={(names) =>
                isBlank(label) ? insert(position, names, labels.toSpliced(position, 1)) : insert(position + 1, names)
              }
              onMove={(step) => setLabels(labels.toSpliced(position, 1).toSpliced(position + step, 0, label))}
              onRemove={() => remove(label)}
            />
          ) : (
            <GoingLabel
              key={label.row}
              label={label}
              heir={heirOf(label, labels)}
              onUndo={() => change(label, { goesInto: undefined })}
            />
          ),
        )}
      </Stack>
      <Group justify="space-between" gap={4} mt="xs">
        <Button
          variant="subtle"
          size="compact-xs"
          leftSection={<IconPlus size={14} />}
          onClick={() => insert(labels.length, [""])}
        >
          Add a label
        </Button>
        <Text size="xs" c="dimmed" visibleFrom="sm">
          Enter adds a label, and so does each line that you paste. A label’s key sets it while a case plays.
        </Text>
      </Group>
      {merging && (
        <MergeDialog
          label={merging}
          cases={uses?.get(merging.id ?? "")}
          heirs={labels.filter((one) => one.row !== merging.row && stays(one) && one.name.trim())}
          onMerge={(goesInto) => change(merging, { goesInto })}
          onClose={() => setMerging(undefined)}
        />
      )}
    </Paper>
  );
}
