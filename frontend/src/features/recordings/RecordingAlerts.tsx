import { Alert, Button, Group } from "@mantine/core";
import { IconAlertTriangle, IconLock } from "@tabler/icons-react";
import { useState } from "react";
import { Link } from "react-router";
import { onDemand } from "@/components/on-demand";
import type { Recording } from "@/lib/api/schema";
import { withoutOptions } from "@/lib/format";
import { clearingPage, nameOf, ownsOriginal } from "./api";

const ColumnMapping = onDemand(async () => (await import("./ColumnMapping")).ColumnMapping);

const CUT_OFF = "The file is cut off. What could be decoded is shown.";

interface RecordingAlertsProps {
  recordings: Recording[];
  canEdit: boolean;
  onManage: () => void;
}

/** What the user must know of a case's files before trusting the page. */
export function RecordingAlerts({ recordings, canEdit, onManage }: RecordingAlertsProps) {
  const [mapped, setMapped] = useState<Recording | null>(null);
  const troubled = recordings.filter(({ status, message, partial }) => status !== "processing" && (message || partial));
  const isWithheld = recordings.some(
    ({ kind, status, playback_url, is_blanking }) =>
      kind === "video" && status === "ready" && !playback_url && !is_blanking,
  );
  const blanking = recordings.find(({ is_blanking }) => is_blanking);
  const uncleared = canEdit && recordings.find((one) => one.needs_clearing && one.playback_url && !one.is_blanking);
  const toClear = blanking ?? uncleared;
  return (
    <>
      {troubled.map((recording) => (
        <Alert key={recording.id} color="yellow" py="xs" icon={<IconAlertTriangle size={18} />}>
          <Group justify="space-between" gap="xs">
            <span style={{ flex: "1 1 240px" }}>
              <b>{nameOf(recording)}</b>: {withoutOptions(recording.message) || CUT_OFF}
            </span>
            {canEdit && recording.status === "needs_mapping" && ownsOriginal(recording) ? (
              <Button size="xs" onClick={() => setMapped(recording)}>
                Say which column is which
              </Button>
            ) : (
              <Button size="xs" variant="default" onClick={onManage}>
                Show recordings
              </Button>
            )}
          </Group>
        </Alert>
      ))}
      {toClear && (
        <Alert color="gray" py="xs" icon={<IconLock size={18} />}>
          <Group justify="space-between" gap="xs">
            <span style={{ flex: "1 1 240px" }}>
              {blanking
                ? "Until its private parts are blanked, this video is for its uploader and admins alone."
                : "This video may show a patient, so it is hidden from most people until it is cleared."}
            </span>
            {canEdit && (
              <Button component={Link} to={clearingPage(toClear)} size="xs" variant="default">
                {blanking ? "Show the marks" : "Clear the footage"}
              </Button>
            )}
          </Group>
        </Alert>
      )}
      {isWithheld && (
        <Alert color="gray" py="xs" icon={<IconLock size={18} />}>
          This case’s video may show a patient, so it is hidden. Ask its uploader, a participant or an admin to clear
          it.
        </Alert>
      )}
      {mapped && <ColumnMapping recording={mapped} onClose={() => setMapped(null)} />}
    </>
  );
}
