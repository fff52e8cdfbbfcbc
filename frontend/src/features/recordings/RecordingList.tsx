import { Badge, Box, Button, Group, Menu, Text } from "@mantine/core";
import { IconActivity, IconDots, IconVideo } from "@tabler/icons-react";
import { useState } from "react";
import { Link } from "react-router";
import { Confirmation } from "@/components/Confirmation";
import { IconButton } from "@/components/IconButton";
import type { Recording } from "@/lib/api/schema";
import { capitalize, formatBytes, formatClock, formatDuration, withoutOptions } from "@/lib/format";
import { useUrlState } from "@/lib/url-state";
import { clearingPage, deleteRecording, nameOf, ownsOriginal } from "./api";
import { ColumnMapping } from "./ColumnMapping";
import { Placement } from "./Placement";

interface RecordingListProps {
  recordings: Recording[];
  canEdit: boolean;
}

export function RecordingList({ recordings, canEdit }: RecordingListProps) {
  return (
    <Box component="ul" className="rows" m={0} p={0} aria-label="Recordings">
      {recordings.map((recording) => (
        <Group component="li" key={recording.id} px="md" py={8} gap="sm" wrap="nowrap">
          <Box c="dimmed" lh={0}>
            {recording.kind === "video" ? (
              <IconVideo size={20} stroke={1.5} />
            ) : (
              <IconActivity size={20} stroke={1.5} />
            )}
          </Box>
          <Description recording={recording} />
          <Actions recording={recording} recordings={recordings} canEdit={canEdit} />
        </Group>
      ))}
    </Box>
  );
}

function Description({ recording }: { recording: Recording }) {
  const { kind, stream, part, offset, duration, size, status, message } = recording;
  const facts = [
    capitalize(kind),
    `${stream}, part ${part}`,
    duration !== null && `${formatDuration(duration)} from ${formatClock(offset ?? 0, 1)}`,
    formatBytes(size),
  ];
  return (
    <Box flex={1} miw={0}>
      <Group gap="2px 8px">
        <Text size="sm" fw={500} truncate>
          {nameOf(recording)}
        </Text>
        {status === "processing" && <Badge color="blue">Being read</Badge>}
        {status === "needs_mapping" && <Badge color="yellow">Columns not recognised</Badge>}
        {status === "failed" && <Badge color="red">Not read</Badge>}
        {recording.partial && <Badge color="yellow">Cut off</Badge>}
        {recording.needs_clearing && <Badge color="gray">Not cleared</Badge>}
        {recording.marks.length > 0 && (
          <Badge color="gray">{recording.is_blanking ? "To be blanked" : "Partly blanked"}</Badge>
        )}
      </Group>
      <Text size="xs" c="dimmed">
        {facts.filter(Boolean).join(" · ")}
      </Text>
      {message && <Text size="xs">{withoutOptions(message)}</Text>}
    </Box>
  );
}

function Actions({ recording, recordings, canEdit }: RecordingListProps & { recording: Recording }) {
  const [dialog, setDialog] = useState<"place" | "columns" | "delete" | null>(null);
  const close = () => setDialog(null);
  const name = nameOf(recording);
  const canReplace = canEdit && ownsOriginal(recording);
  const [, change] = useUrlState();
  const streams = new Set(recordings.filter(({ duration }) => duration !== null).map(({ stream }) => stream));
  if (!canEdit && !recording.original_url) return null;
  return (
    <>
      {canEdit && recording.duration !== null && streams.size > 1 && (
        <Button
          variant="default"
          size="xs"
          flex="none"
          aria-label={`Line up ${name}`}
          onClick={() => change({ lineup: recording.id })}
        >
          Line up
        </Button>
      )}
      <Menu position="bottom-end">
        <Menu.Target>
          <IconButton label={`Actions for ${name}`} icon={IconDots} />
        </Menu.Target>
        <Menu.Dropdown>
          {canEdit && <Menu.Item onClick={() => setDialog("place")}>Stream, part and offset…</Menu.Item>}
          {canReplace && recording.kind === "kinematics" && recording.original_url && (
            <Menu.Item onClick={() => setDialog("columns")}>Columns and units…</Menu.Item>
          )}
          {canEdit && (recording.playback_url || recording.is_blanking) && (
            <Menu.Item component={Link} to={clearingPage(recording)}>
              {recording.needs_clearing ? "Clear the footage…" : "Mark what is private…"}
            </Menu.Item>
          )}
          {recording.original_url && (
            <Menu.Item component="a" href={recording.original_url} download>
              Download the original
            </Menu.Item>
          )}
          {canReplace && (
            <Menu.Item c="var(--mantine-color-error)" onClick={() => setDialog("delete")}>
              Delete…
            </Menu.Item>
          )}
        </Menu.Dropdown>
      </Menu>
      {dialog === "place" && <Placement recording={recording} recordings={recordings} onClose={close} />}
      {dialog === "columns" && <ColumnMapping recording={recording} onClose={close} />}
      {dialog === "delete" && (
        <Confirmation
          title={`Delete ${name}?`}
          verb="Delete"
          action={() => deleteRecording(recording.id)}
          onClose={close}
        >
          The original is deleted too, and the case is analysed again without it. This cannot be undone.
        </Confirmation>
      )}
    </>
  );
}
