import { Anchor, Box, Group, TextInput } from "@mantine/core";
import { IconTrash } from "@tabler/icons-react";
import { useState } from "react";
import { IconButton } from "@/components/IconButton";
import { formatClock, parseClock } from "@/lib/format";
import { isBackwards, type Mark, nameOf } from "./marks";

interface MarkListProps {
  marks: Mark[];
  /** The marks before this index cannot be changed. */
  locked: number;
  onSeek: (time: number) => void;
  onChange: (index: number, mark: Mark | null) => void;
}

export function MarkList({ marks, locked, onSeek, onChange }: MarkListProps) {
  return (
    <Box component="ul" m={0} p={0} aria-label="Marks">
      {marks.map((mark, index) => {
        const name = nameOf(marks, index);
        const disabled = index < locked;
        return (
          <Group component="li" key={index} gap={6} py={3} wrap="nowrap">
            <Anchor component="button" size="sm" ta="left" flex={1} onClick={() => onSeek(mark.start)}>
              {name}
            </Anchor>
            <TimeInput
              label={`${name} from`}
              time={mark.start}
              disabled={disabled}
              onChange={(start) => onChange(index, { ...mark, start: start ?? 0 })}
            />
            <TimeInput
              label={`${name} to`}
              time={mark.end}
              disabled={disabled}
              isWrong={isBackwards(mark)}
              onChange={(end) => onChange(index, { ...mark, end })}
            />
            <IconButton
              label={`Remove ${name}`}
              icon={IconTrash}
              disabled={disabled}
              onClick={() => onChange(index, null)}
            />
          </Group>
        );
      })}
    </Box>
  );
}

interface TimeInputProps {
  label: string;
  time: number | null;
  disabled: boolean;
  isWrong?: boolean;
  onChange: (time: number | null) => void;
}

/** Left empty, it stands for the video's start or end. Text that is no time is dropped on leaving. */
function TimeInput({ label, time, disabled, isWrong, onChange }: TimeInputProps) {
  const [typed, setTyped] = useState<string | null>(null);
  const isTime = (text: string) => !text.trim() || parseClock(text) !== null;
  return (
    <TextInput
      size="xs"
      w={82}
      aria-label={label}
      placeholder={time === null ? "the end" : undefined}
      disabled={disabled}
      error={isWrong || !isTime(typed ?? "")}
      value={typed ?? (time === null ? "" : formatClock(time, 1))}
      onChange={({ target: { value } }) => {
        setTyped(value);
        if (isTime(value)) onChange(parseClock(value));
      }}
      onBlur={() => setTyped(null)}
    />
  );
}
