import { Box, Button, FileButton, Group, Paper, Progress, Text, Title } from "@mantine/core";
import { IconUpload } from "@tabler/icons-react";
import { useRef, useState } from "react";
import { Loaded } from "@/components/Loaded";
import { isActive, revisionOf, useJobs } from "@/lib/api/jobs";
import type { Detector, Job } from "@/lib/api/schema";
import { capitalize, formatCount, formatPercent, formatTimestamp } from "@/lib/format";
import { useActiveDetector, useDetectorTraining } from "./api";
import { Learner } from "./Learner";
import { Figure } from "./ModelScores";

const WANTED =
  "It learns from a zip of labelled pictures: images/, labels/ and classes.txt in YOLO form, or LabelMe files.";

export function DetectorCard({ procedure }: { procedure: string }) {
  return (
    <Paper withBorder className="rows" role="region" aria-label="Tools">
      <Box p="md">
        <Title order={2}>Tools</Title>
        <Text size="xs" c="dimmed">
          A detector finds the tools in this procedure’s videos, for boxes, time in view and better key frames.
        </Text>
      </Box>
      <Loaded query={useJobs({ subject: procedure })} lines={2}>
        {(jobs) => <ActiveDetector procedure={procedure} jobs={jobs} />}
      </Loaded>
    </Paper>
  );
}

function describe({ card, created_at }: Detector): string {
  const videos = formatCount(card.training_videos?.length ?? 0, "video");
  return `Learnt from ${formatCount(card.training_images ?? 0, "picture")} of ${videos} · ${formatTimestamp(created_at)}`;
}

function ActiveDetector({ procedure, jobs }: { procedure: string; jobs: Job[] }) {
  const [sent, setSent] = useState(0);
  const training = useDetectorTraining(procedure, setSent);
  const reset = useRef<() => void>(null);
  const [job] = jobs;

  function choose(file: File | null) {
    if (file) training.mutate(file);
    reset.current?.(); // so that the same file can be chosen again
  }

  const action = (
    <FileButton accept=".zip,application/zip" onChange={choose} resetRef={reset}>
      {({ onClick }) => (
        <Button
          variant="default"
          size="xs"
          leftSection={<IconUpload size={14} />}
          disabled={training.isPending || jobs.some(isActive)}
          onClick={onClick}
        >
          Train from a zip
        </Button>
      )}
    </FileButton>
  );
  return (
    <Loaded query={useActiveDetector(procedure, revisionOf(jobs))} lines={2}>
      {(detector) => (
        <Learner
          title={detector ? `Detector, version ${detector.number}` : "No detector yet"}
          simulated={detector?.simulated}
          summary={detector ? describe(detector) : WANTED}
          action={action}
          job={training.isPending ? undefined : job}
          refusal={training.error}
        >
          {training.isPending && (
            <Group mt="sm" gap="sm" wrap="nowrap">
              <Progress flex={1} size={4} value={sent * 100} aria-label={`Upload of ${training.variables.name}`} />
              <Text size="xs" c="dimmed">
                Uploading, {formatPercent(sent)}
              </Text>
            </Group>
          )}
          {detector && <DetectorScore detector={detector} />}
        </Learner>
      )}
    </Loaded>
  );
}

function DetectorScore({ detector: { card } }: { detector: Detector }) {
  const { map50, labels, held_out_videos = [] } = card;
  const known = `It knows: ${labels.map(capitalize).join(", ")}.`;
  if (typeof map50 !== "number") {
    return (
      <Text size="sm" mt="xs">
        {known} It has no score, because too few videos were there to leave some out. Add pictures from more videos.
      </Text>
    );
  }
  return (
    <Box mt="sm">
      <Figure name="mAP50" value={map50.toFixed(2)} />
      <Text size="xs" c="dimmed" mt={4}>
        From 0 to 1, where 1 finds every tool and nothing else. Scored on {formatCount(held_out_videos.length, "video")}{" "}
        left out of the training. {known}
      </Text>
    </Box>
  );
}
