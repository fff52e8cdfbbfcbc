import { Alert, Button, Group, Paper, Progress, Stack } from "@mantine/core";
import { IconAlertTriangle, IconEyeOff, IconHourglass, IconLock } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { Loaded } from "@/components/Loaded";
import { Notice } from "@/components/Notice";
import { isActive, revisionOf } from "@/lib/api/jobs";
import type { Job, Marking, Recording } from "@/lib/api/schema";
import { runAgain, useMarking } from "./api";
import { Workbench } from "./Workbench";

interface ClearingProps {
  recording: Recording;
  jobs: Job[];
}

/** Marking what is private in one video, and clearing it. */
export function Clearing({ recording, jobs }: ClearingProps) {
  const query = useMarking(recording.id, revisionOf(jobs));
  const jobOf = (kind: string) => jobs.find((job) => job.kind === kind && job.subject === recording.id);
  const [scan, blanking] = [jobOf("scan"), jobOf("blanking")];
  const url = recording.playback_url;
  const isScanned = scan?.status === "succeeded" && (blanking?.status ?? "succeeded") === "succeeded";
  return (
    <Loaded query={query} lines={8}>
      {(marking) => (
        <Stack gap="xs">
          {marking.is_blanking && blanking && <Blanking job={blanking} marking={marking} />}
          {url && marking.can_add ? (
            <Workbench
              {...{ recording, url, marking }}
              scan={isScanned ? `${scan.finished_at} ${blanking?.finished_at}` : null}
            />
          ) : (
            <Paper withBorder>
              <Unavailable recording={recording} />
            </Paper>
          )}
        </Stack>
      )}
    </Loaded>
  );
}

function Blanking({ job, marking }: { job: Job; marking: Marking }) {
  const again = useMutation({ mutationFn: () => runAgain(job.id) });
  if (isActive(job) || job.status === "succeeded") {
    return (
      <Alert color="gray" py="xs" icon={<IconEyeOff size={18} />} role="status">
        The marks are being blanked{marking.clears_when_blanked && ", and the video is cleared once they are"}. You can
        leave this page.
        <Progress value={100 * job.progress} size="xs" mt={6} aria-label="Blanking" />
      </Alert>
    );
  }
  return (
    <Alert color="yellow" py="xs" icon={<IconAlertTriangle size={18} />}>
      <Group justify="space-between" gap="xs">
        <span>
          {job.status === "failed" ? `The blanking failed. ${job.error}` : "The blanking was cancelled."} The video
          stays hidden until it is done.
        </span>
        <Button size="xs" loading={again.isPending} onClick={() => again.mutate()}>
          Run it again
        </Button>
      </Group>
    </Alert>
  );
}

function Unavailable({ recording }: { recording: Recording }) {
  if (recording.is_blanking || recording.duration === null) {
    return (
      <Notice icon={IconHourglass} title="This video does not play yet">
        {recording.message || "It appears here once its playback copy is made."}
      </Notice>
    );
  }
  return (
    <Notice icon={IconLock} title="You cannot mark this video">
      Ask its uploader, a participant or an admin.
    </Notice>
  );
}
