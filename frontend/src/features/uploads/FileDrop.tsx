import { Stack, Text } from "@mantine/core";
import { Dropzone } from "@mantine/dropzone";
import "@mantine/dropzone/styles.css";
import { IconUpload } from "@tabler/icons-react";

interface FileDropProps {
  onFiles: (files: File[]) => void;
  compact?: boolean;
}

export function FileDrop({ onFiles, compact }: FileDropProps) {
  return (
    <Dropzone onDrop={onFiles} inputProps={{ "aria-label": "Recordings to upload" }}>
      <Stack align="center" gap={2} py={compact ? 0 : "lg"} ta="center">
        {!compact && <IconUpload size={28} stroke={1.5} color="var(--mantine-color-dimmed)" />}
        <Text size="sm" fw={550} mt={compact ? 0 : 6}>
          Drop video or kinematics here, or{" "}
          <Text span inherit c="var(--mantine-color-anchor)">
            choose files
          </Text>
        </Text>
        <Text size="xs" c="dimmed">
          Any common video, and JIGSAWS, CSV, TSV or Parquet tables of positions
        </Text>
      </Stack>
    </Dropzone>
  );
}

/** Takes files that are dropped anywhere on the page. */
export function PageDrop({ onFiles, prompt }: FileDropProps & { prompt: string }) {
  return (
    <Dropzone.FullScreen onDrop={onFiles} activateOnKeyboard={false} aria-hidden>
      <Stack align="center" justify="center" h="80dvh" gap="xs">
        <IconUpload size={40} stroke={1.5} />
        <Text size="lg" fw={550}>
          {prompt}
        </Text>
      </Stack>
    </Dropzone.FullScreen>
  );
}
