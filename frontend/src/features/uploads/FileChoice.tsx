import { Checkbox, Group, Input, Stack, Text } from "@mantine/core";
import { IconFile, IconX } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/IconButton";
import type { Recording } from "@/lib/api/schema";
import { formatBytes } from "@/lib/format";
import { type Arrival, arrange, lookLikeParts, mayBeParts } from "./arrivals";
import { FileDrop, PageDrop } from "./FileDrop";

export interface Chosen {
  files: File[];
  /** Until the user has said, it follows from the names. */
  asParts?: boolean;
}

export function arrivalsOf({ files, asParts = lookLikeParts(files) }: Chosen, existing?: Recording[]): Arrival[] {
  return arrange(files, asParts, existing);
}

interface FileChoiceProps {
  value: Chosen;
  onChange: (value: Chosen) => void;
  /** What the case has already. */
  existing?: Recording[];
  error?: ReactNode;
}

/** A form field of files to upload. */
export function FileChoice({ value: { files, asParts }, onChange, existing, error }: FileChoiceProps) {
  function add(added: File[]) {
    const kept = files.filter((file) => !added.some(({ name, size }) => name === file.name && size === file.size));
    onChange({ files: [...kept, ...added], asParts });
  }

  return (
    <Stack gap={6}>
      <FileDrop onFiles={add} compact={existing !== undefined} />
      <PageDrop onFiles={add} prompt="Drop the files to add them" />
      {error && <Input.Error>{error}</Input.Error>}
      {arrivalsOf({ files, asParts }, existing).map(({ file, part }) => (
        <Group key={`${file.name} ${file.size}`} gap="xs" wrap="nowrap" pl={4}>
          <IconFile size={16} stroke={1.5} />
          <Text size="sm" truncate flex={1}>
            {file.name}
          </Text>
          <Text size="xs" c="dimmed">
            {part && `Part ${part} · `}
            {formatBytes(file.size)}
          </Text>
          <IconButton
            label={`Remove ${file.name}`}
            icon={IconX}
            onClick={() => onChange({ files: files.filter((other) => other !== file), asParts })}
          />
        </Group>
      ))}
      {mayBeParts(files) && (
        <Checkbox
          label="Files of one type follow each other, as parts of one recording"
          description="Otherwise they run side by side, like two cameras or two arms."
          checked={asParts ?? lookLikeParts(files)}
          onChange={(event) => onChange({ files, asParts: event.target.checked })}
        />
      )}
    </Stack>
  );
}
