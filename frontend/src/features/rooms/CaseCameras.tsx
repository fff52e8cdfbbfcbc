import { Anchor, Badge, Box, Button, FileButton, Group, NumberInput, Text } from "@mantine/core";
import { useForm } from "@mantine/form";
import { IconTrash, IconUpload } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { Link } from "react-router";
import { Confirmation } from "@/components/Confirmation";
import { IconButton } from "@/components/IconButton";
import type { Recording, Room } from "@/lib/api/schema";
import { formatDuration, withoutOptions } from "@/lib/format";
import { changeRecording, deleteRecording } from "./api";
import type { Offered } from "./CameraFilesDialog";

interface CaseCamerasProps {
  room: Room;
  recordings: Recording[];
  /** Why files are waiting, if the page has said so already. */
  waitingFor: string | null;
  onFiles: (offered: Offered) => void;
}

/** Each camera of a case's room, with its files and their offsets. */
export function CaseCameras({ room, recordings, waitingFor, onFiles }: CaseCamerasProps) {
  return (
    <div className="rows">
      {room.cameras.map(({ id, name, calibrated }) => {
        const own = recordings.filter(({ camera }) => camera === id);
        return (
          <Box key={id} px="md" py="xs" role="group" aria-label={name}>
            <Group gap="xs">
              <Text size="sm" fw={600}>
                {name}
              </Text>
              {!calibrated && <Badge color="yellow">Not calibrated</Badge>}
              <Anchor component={Link} to={`/rooms/${room.id}/cameras/${id}`} size="xs" mr="auto">
                {calibrated ? "Calibration" : "Calibrate it"}
              </Anchor>
              <UploadButton
                label={own.length > 0 ? "Add a part" : "Add video or detections"}
                onFiles={(files) => onFiles({ files, camera: id })}
              />
            </Group>
            {own.map((recording) => (
              <FileRow
                key={`${recording.id} ${recording.offset} ${recording.fps}`}
                recording={recording}
                isWaiting={recording.message === waitingFor}
              />
            ))}
          </Box>
        );
      })}
      {room.cameras.length === 0 && (
        <Text size="sm" c="dimmed" p="md">
          {room.name} has no cameras.{" "}
          <Anchor component={Link} to={`/rooms/${room.id}`} inherit>
            Add them to the room
          </Anchor>
          .
        </Text>
      )}
    </div>
  );
}

function UploadButton({ label, onFiles }: { label: string; onFiles: (files: File[]) => void }) {
  const reset = useRef<() => void>(null);

  function choose(files: File[]) {
    if (files.length > 0) onFiles(files);
    reset.current?.(); // so that the same file can be chosen again
  }

  return (
    <FileButton multiple onChange={choose} resetRef={reset}>
      {(props) => (
        <Button variant="default" size="xs" leftSection={<IconUpload size={14} />} {...props}>
          {label}
        </Button>
      )}
    </FileButton>
  );
}

function FileRow({ recording, isWaiting }: { recording: Recording; isWaiting: boolean }) {
  const { id, kind, filename, part, duration, status, message } = recording;
  const [isDeleting, setDeleting] = useState(false);
  const form = useForm<Record<"offset" | "fps", number | string>>({
    initialValues: { offset: Number((recording.offset ?? 0).toFixed(3)), fps: recording.fps ?? "" },
  });
  // What is left alone is not sent, so that a part goes on following the one before it.
  const changeOf = (field: "offset" | "fps") =>
    form.isDirty(field) && { [field]: form.values[field] === "" ? null : Number(form.values[field]) };
  const saving = useMutation({
    mutationFn: () => changeRecording(id, { ...changeOf("offset"), ...changeOf("fps") }),
    onSuccess: () => form.resetDirty(),
  });
  const isVideo = kind === "room_video";
  const facts = [isVideo ? "Video" : "Detections", `part ${part}`, duration !== null && formatDuration(duration)];
  return (
    <form onSubmit={form.onSubmit(() => saving.mutate())} aria-label={filename ?? undefined}>
      <Group gap="xs" mt={4} align="flex-end">
        <Box flex="1 1 220px" miw={0}>
          <Group gap="xs" wrap="nowrap">
            <Text size="sm" truncate>
              {filename}
            </Text>
            {status === "processing" && <Badge color="blue">Being read</Badge>}
            {status === "failed" &&
              (isWaiting ? <Badge color="gray">Waiting</Badge> : <Badge color="red">Not read</Badge>)}
          </Group>
          <Text size="xs" c="dimmed">
            {facts.filter(Boolean).join(" · ")}
          </Text>
        </Box>
        {!isVideo && (
          <NumberInput
            size="xs"
            w={104}
            label="Frames a second"
            min={0.1}
            hideControls
            {...form.getInputProps("fps")}
          />
        )}
        <NumberInput
          size="xs"
          w={112}
          label="Offset in seconds"
          placeholder="Automatic"
          step={0.1}
          decimalScale={3}
          {...form.getInputProps("offset")}
        />
        <Button type="submit" size="xs" px="xs" disabled={!form.isDirty()} loading={saving.isPending}>
          Apply
        </Button>
        <IconButton label={`Delete ${filename}`} icon={IconTrash} onClick={() => setDeleting(true)} />
      </Group>
      {message && !isWaiting && (
        <Text size="xs" c="var(--mantine-color-error)" mt={2}>
          {withoutOptions(message)}
        </Text>
      )}
      {isDeleting && (
        <Confirmation
          title={`Delete ${filename}?`}
          verb="Delete"
          action={() => deleteRecording(id)}
          onClose={() => setDeleting(false)}
        >
          The original is deleted too, and the room is tracked again without it. This cannot be undone.
        </Confirmation>
      )}
    </form>
  );
}
