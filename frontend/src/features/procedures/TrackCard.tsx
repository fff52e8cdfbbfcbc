import { Badge, Box, Button, Group, Paper, Text, Title } from "@mantine/core";
import { LabelKey } from "@/components/LabelKey";
import { Loaded } from "@/components/Loaded";
import { isActive, revisionOf, useJobs } from "@/lib/api/jobs";
import type { Job, ModelVersion, Track } from "@/lib/api/schema";
import { capitalize, formatCount, formatTimestamp } from "@/lib/format";
import { useActiveModels, useTraining } from "./api";
import { Learner } from "./Learner";
import { ModelScores } from "./ModelScores";

type Source = ModelVersion["source"];

const JOB_KINDS: Record<Source, string> = { kinematics: "training", video: "video_training" };

export function TrackCard({ track }: { track: Track }) {
  const name = capitalize(track.name);
  return (
    <Paper withBorder className="rows" role="region" aria-label={`${name} track`}>
      <Box p="md">
        <Group gap="xs" mb={6}>
          <Title order={2}>{name}</Title>
          {track.kind !== track.name.toLowerCase() && <Badge color="gray">{capitalize(track.kind)}</Badge>}
        </Group>
        <LabelKey labels={track.labels} />
        {track.labels.length === 0 && (
          <Text size="sm" c="dimmed">
            No labels yet.
          </Text>
        )}
      </Box>
      <Loaded query={useJobs({ subject: track.id })} lines={2}>
        {(jobs) => <TrackModels track={track} jobs={jobs} />}
      </Loaded>
    </Paper>
  );
}

function TrackModels({ track, jobs }: { track: Track; jobs: Job[] }) {
  const sources: Source[] = track.kind === "phase" ? ["video", "kinematics"] : ["kinematics", "video"];
  return (
    <Loaded query={useActiveModels(track.id, revisionOf(jobs))} lines={2}>
      {(models) =>
        sources.map((source) => (
          <TrackModel
            key={source}
            track={track}
            source={source}
            model={models.find((model) => model.source === source)}
            job={jobs.find(({ kind }) => kind === JOB_KINDS[source])}
          />
        ))
      }
    </Loaded>
  );
}

interface TrackModelProps {
  track: Track;
  source: Source;
  model: ModelVersion | undefined;
  /** The latest training from this source. */
  job: Job | undefined;
}

function describe({ card, created_at }: ModelVersion): string {
  const facts = [
    `Learnt from ${formatCount(card.training_cases.length, "case")} by ${formatCount(card.performers, "person", "people")}`,
    card.video?.kinematics.length && "also reads kinematics where a case has them",
    formatTimestamp(created_at),
  ];
  return facts.filter(Boolean).join(" · ");
}

function TrackModel({ track, source, model, job }: TrackModelProps) {
  const training = useTraining(track.id, source);
  const action = (
    <Button
      variant="default"
      size="xs"
      disabled={job && isActive(job)}
      loading={training.isPending}
      onClick={() => training.mutate()}
    >
      {model ? "Train again" : `Train from ${source}`}
    </Button>
  );
  return (
    <Learner
      title={model ? `${capitalize(source)} model, version ${model.number}` : `No ${source} model yet`}
      simulated={model?.simulated}
      summary={
        model ? describe(model) : `It learns from the cases that have ${source} and an approved timeline of this track.`
      }
      action={action}
      job={job}
      refusal={training.error}
    >
      {model?.card.scores && <ModelScores scores={model.card.scores} />}
      {model && !model.card.scores && (
        <Text size="sm" mt="xs">
          It has no scores, because too few people’s cases were there to leave some out. Add cases by more people.
        </Text>
      )}
    </Learner>
  );
}
