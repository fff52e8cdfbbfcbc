import { Badge, Box, Button, Group, Paper, Text, Title } from "@mantine/core";
import { useDidUpdate } from "@mantine/hooks";
import { useState } from "react";
import { LabelKey } from "@/components/LabelKey";
import { Loaded } from "@/components/Loaded";
import { limitOf, type Minutes, TimeLimit } from "@/components/TimeLimit";
import { useProcedures } from "@/lib/api/directory";
import { isActive, revisionOf, useJobs } from "@/lib/api/jobs";
import type { Job, ModelVersion, Track } from "@/lib/api/schema";
import { type Sort, sortOf, TRAINING_JOBS, useModelVersions, useTraining } from "@/lib/api/versions";
import { capitalize } from "@/lib/format";
import { ImportArchive } from "./ImportArchive";
import { JobState } from "./Learner";
import { Versioned } from "./Versioned";

export function TrackCard({ track }: { track: Track }) {
  const name = capitalize(track.name);
  const jobs = useJobs({ subject: track.id });
  const [latest] = jobs.data ?? [];
  const arrival = jobs.data?.find(({ kind }) => kind === "model_import");
  const { refetch } = useProcedures();
  useDidUpdate(() => void refetch(), [arrival?.finished_at]); // it may have added labels
  return (
    <Paper withBorder className="rows" role="region" aria-label={`${name} track`}>
      <Box p="md">
        <Group gap="xs" mb={6}>
          <Title order={2}>{name}</Title>
          {track.kind !== track.name.toLowerCase() && <Badge color="gray">{capitalize(track.kind)}</Badge>}
          <Box ml="auto">
            <ImportArchive into={{ track: track.id }} disabled={Boolean(arrival && isActive(arrival))} />
          </Box>
        </Group>
        <LabelKey labels={track.labels} />
        {track.labels.length === 0 && (
          <Text size="sm" c="dimmed">
            No labels yet.
          </Text>
        )}
        {arrival && (arrival === latest || isActive(arrival)) && <JobState job={arrival} doing="Importing" />}
      </Box>
      <Loaded query={jobs} lines={2}>
        {(loaded) => <TrackModels track={track} jobs={loaded} />}
      </Loaded>
    </Paper>
  );
}

function TrackModels({ track, jobs }: { track: Track; jobs: Job[] }) {
  const sorts: Sort[] = track.kind === "phase" ? ["video", "kinematics"] : ["kinematics", "video"];
  return (
    <Loaded query={useModelVersions(track.id, revisionOf(jobs))} lines={2}>
      {(models) =>
        // Few sites need an online model, so it is offered once kinematics have taught one of any sort.
        sorts
          .concat(models.some(({ source }) => source === "kinematics") ? ["online"] : [])
          .map((sort) => (
            <TrackModel
              key={sort}
              track={track}
              sort={sort}
              versions={models.filter((model) => sortOf(model) === sort)}
              job={jobs.find(({ kind }) => kind === TRAINING_JOBS[sort])}
            />
          ))
      }
    </Loaded>
  );
}

interface TrackModelProps {
  track: Track;
  sort: Sort;
  versions: ModelVersion[];
  /** The latest training of this sort. */
  job: Job | undefined;
}

function TrackModel({ track, sort, versions, job }: TrackModelProps) {
  const online = sort === "online";
  const source = online ? "kinematics" : sort;
  const training = useTraining();
  const [minutes, setMinutes] = useState<Minutes>("");
  const action = (
    <Group gap={6}>
      <TimeLimit value={minutes} onChange={setMinutes} />
      <Button
        variant="default"
        size="xs"
        miw={150}
        disabled={job && isActive(job)}
        loading={training.isPending}
        onClick={() => training.mutate({ track: track.id, source, online, ...limitOf(minutes) })}
      >
        {versions.length > 0 ? "Train again" : online ? "Train for streams" : `Train from ${source}`}
      </Button>
    </Group>
  );
  return (
    <Versioned
      noun={`${sort} model`}
      versions={versions}
      summary={
        online
          ? "For a system that sends kinematics live and wants each label at once. It labels no cases."
          : `It learns from the cases that have ${source} and an approved timeline of this track.`
      }
      action={action}
      job={job}
      refusal={training.error}
    />
  );
}
