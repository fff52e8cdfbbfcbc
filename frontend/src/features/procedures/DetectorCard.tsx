import { Box, Button, FileButton, Group, Paper, Progress, Text, Title } from "@mantine/core";
import { IconUpload } from "@tabler/icons-react";
import { useRef, useState } from "react";
import { Loaded } from "@/components/Loaded";
import { limitOf, type Minutes, TimeLimit } from "@/components/TimeLimit";
import { isActive, revisionOf, useJobs } from "@/lib/api/jobs";
import type { Job } from "@/lib/api/schema";
import { useDetectors } from "@/lib/api/versions";
import { formatPercent } from "@/lib/format";
import { useDetectorTraining } from "./api";
import { ImportArchive } from "./ImportArchive";
import { Versioned } from "./Versioned";

const WANTED =
  "It learns from a zip of labelled pictures: images/, labels/ and classes.txt in YOLO form, or LabelMe files.";

export function DetectorCard({ procedure }: { procedure: string }) {
  const jobs = useJobs({ subject: procedure });
  const own = (all: Job[]) => all.filter(({ kind }) => kind.startsWith("detector"));
  return (
    <Paper withBorder className="rows" role="region" aria-label="Tools">
      <Box p="md">
        <Group justify="space-between" gap="xs">
          <Title order={2}>Tools</Title>
          <ImportArchive into={{ procedure }} disabled={own(jobs.data ?? []).some(isActive)} />
        </Group>
        <Text size="xs" c="dimmed">
          A detector finds the tools in this procedure’s videos, for boxes, time in view and better key frames.
        </Text>
      </Box>
      <Loaded query={jobs} lines={2}>
        {(all) => <ActiveDetector procedure={procedure} jobs={own(all)} />}
      </Loaded>
    </Paper>
  );
}

function ActiveDetector({ procedure, jobs }: { procedure: string; jobs: Job[] }) {
  const [sent, setSent] = useState(0);
  const training = useDetectorTraining(procedure, setSent);
  const reset = useRef<() => void>(null);
  const [minutes, setMinutes] = useState<Minutes>("");
  const [job] = jobs;

  function choose(file: File | null) {
    if (file) training.mutate({ file, ...limitOf(minutes) });
    reset.current?.(); // so that the same file can be chosen again
  }

  const action = (
    <Group gap={6}>
      <TimeLimit value={minutes} onChange={setMinutes} />
      <FileButton accept=".zip,application/zip" onChange={choose} resetRef={reset}>
        {({ onClick }) => (
          <Button
            variant="default"
            size="xs"
            miw={150}
            leftSection={<IconUpload size={14} />}
            disabled={training.isPending || jobs.some(isActive)}
            onClick={onClick}
          >
            Train from a zip
          </Button>
        )}
      </FileButton>
    </Group>
  );
  return (
    <Loaded query={useDetectors(procedure, revisionOf(jobs))} lines={2}>
      {(versions) => (
        <Versioned
          noun="detector"
          versions={versions}
          summary={WANTED}
          doing={job?.kind === "detector" ? "Training" : "Importing"}
          action={action}
          job={training.isPending ? undefined : job}
          refusal={training.error}
        >
          {training.isPending && (
            <Group mt="sm" gap="sm" wrap="nowrap">
              <Progress flex={1} size={4} value={sent * 100} aria-label={`Upload of ${training.variables.file.name}`} />
              <Text size="xs" c="dimmed">
                Uploading, {formatPercent(sent)}
              </Text>
            </Group>
          )}
        </Versioned>
      )}
    </Loaded>
  );
}
