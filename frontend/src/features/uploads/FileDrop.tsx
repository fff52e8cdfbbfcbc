import { FileButton, Text, UnstyledButton } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { notifications } from "@mantine/notifications";
import { IconUpload } from "@tabler/icons-react";
import { type ReactNode, useRef, useState } from "react";
import classes from "./FileDrop.module.css";

interface TakesFiles {
  onFiles: (files: File[]) => void;
}

/** Opens the browser's file dialog from the button that `children` makes. */
export function FilePicker({ onFiles, children }: TakesFiles & { children: (open: () => void) => ReactNode }) {
  const reset = useRef<() => void>(null);

  function choose(files: File[]) {
    onFiles(files);
    reset.current?.(); // so that the same file can be chosen again
  }

  return (
    <FileButton multiple onChange={choose} resetRef={reset}>
      {({ onClick }) => children(onClick)}
    </FileButton>
  );
}

/** Invites files. What is dropped on it goes to the page's PageDrop, like a drop anywhere else. */
export function FileDrop({ onFiles, compact }: TakesFiles & { compact?: boolean }) {
  return (
    <FilePicker onFiles={onFiles}>
      {(open) => (
        <UnstyledButton className={classes.zone} data-compact={compact} onClick={open}>
          {!compact && <IconUpload size={28} stroke={1.5} color="var(--mantine-color-dimmed)" />}
          <Text span size="sm" fw={550} mt={compact ? 0 : 6}>
            Drop video or kinematics here, or{" "}
            <Text span inherit c="var(--mantine-color-anchor)">
              choose files
            </Text>
          </Text>
          <Text span size="xs" c="dimmed">
            Any common video or DICOM, and JIGSAWS, CSV, TSV or Parquet tables of positions
          </Text>
        </UnstyledButton>
      )}
    </FilePicker>
  );
}

const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;

/** Takes files that are dropped anywhere on the page. */
export function PageDrop({ onFiles, prompt }: TakesFiles & { prompt: string }) {
  const [isOver, setOver] = useState(false);
  const hide = () => setOver(false);

  function welcome(event: DragEvent) {
    if (!hasFiles(event)) return;
    event.preventDefault();
    setOver(true);
  }

  useWindowEvent("dragenter", welcome);
  useWindowEvent("dragover", welcome);
  useWindowEvent("drop", (event) => {
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    hide();
    if ([...event.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
      notifications.show({
        color: "yellow",
        title: "That is a folder",
        message: "Open it, and drop one case’s files.",
      });
    } else onFiles([...event.dataTransfer.files]);
  });
  if (!isOver) return null;
  // The pointer reports no moves during a drag, so one means that the drag has ended elsewhere.
  return (
    <div className={classes.veil} onDragLeave={hide} onPointerMove={hide}>
      <IconUpload size={40} stroke={1.5} />
      <Text size="lg" fw={550}>
        {prompt}
      </Text>
    </div>
  );
}
