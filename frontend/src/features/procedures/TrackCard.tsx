import { Alert, Anchor, Badge, Box, Button, Group, Paper, Progress, Text, Title } from "@mantine/core";
import { Link } from "react-router";
import { LabelKey } from "@/components/LabelKey";
import { SimulatedMark } from "@/components/Marks";
import { isActive } from "@/lib/api/jobs";
import type { Job, ModelVersion, Track } from "@/lib/api/schema";
import { capitalize, formatCount, formatPercent, formatTimestamp } from "@/lib/format";
import { useTraining } from "./api";
import { ModelScores } from "./ModelScores";

interface TrackCardProps {
  track: Track;
  model: ModelVersion | undefined;
  /** The latest training of this track. */
  job: Job | undefined;
}

export function TrackCard({ track, model, job }: TrackCardProps) {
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
      <TrackModel track={track} model={model} job={job} />
    </Paper>
  );
}

function TrackModel({ track, model, job }: TrackCardProps) {
  const training = useTraining(track.id);
  const isTraining = job !== undefined && isActive(job);
  const error = training.error?.message ?? (job?.status === "failed" ? job.error : null);
  return (
    <Box p="md">
      <Group justify="space-between" align="flex-start" wrap="nowrap">
        <div>
          <Group gap="xs">
            <Title order={3}>{model ? `Model, version ${model.number}` : "No model yet"}</Title>
            {model?.simulated && <SimulatedMark />}
          </Group>
          <Text size="xs" c="dimmed">
            {model
              ? `Learnt from ${formatCount(model.card.training_cases.length, "case")} by ${formatCount(model.card.performers, "person", "people")} · ${formatTimestamp(model.created_at)}`
              : "A model learns from the cases that have kinematics and an approved timeline of this track."}
          </Text>
        </div>
        <Button
          variant="default"
          size="xs"
          flex="none"
          disabled={isTraining}
          loading={training.isPending}
          onClick={() => training.mutate()}
        >
          {model ? "Train again" : "Train"}
        </Button>
      </Group>
      {isTraining && (
        <Group mt="sm" gap="sm" wrap="nowrap">
          <Progress flex={1} size={4} value={job.progress * 100} aria-label={job.title} />
          <Anchor component={Link} to="/jobs?show=active" size="xs">
            {job.status === "queued" ? "Queued" : `Training, ${formatPercent(job.progress)}`}
          </Anchor>
        </Group>
      )}
      {error && (
        <Alert color="yellow" py="xs" mt="sm">
          {error}
        </Alert>
      )}
      {model?.card.scores && <ModelScores scores={model.card.scores} />}
      {model && !model.card.scores && (
        <Text size="sm" mt="xs">
          It has no scores, because too few people’s cases were there to leave some out. Add cases by more people.
        </Text>
      )}
    </Box>
  );
}
