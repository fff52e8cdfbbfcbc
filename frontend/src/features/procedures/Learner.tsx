import { Alert, Anchor, Box, Group, Progress, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { SimulatedMark } from "@/components/Marks";
import { isActive } from "@/lib/api/jobs";
import type { Job } from "@/lib/api/schema";
import { formatPercent, withoutOptions } from "@/lib/format";

interface LearnerProps {
  title: string;
  simulated?: boolean;
  summary: ReactNode;
  /** The button that starts the job. */
  action: ReactNode;
  /** Its latest job. */
  job: Job | undefined;
  /** What the job is doing while it runs. */
  doing?: string;
  /** Why the job could not be started. */
  refusal: Error | null;
  children?: ReactNode;
}

/** Something that a long job makes, such as a model: what there is, and how the making goes. */
export function Learner(props: LearnerProps) {
  const { title, simulated, summary, action, job, doing, refusal, children } = props;
  return (
    <Box p="md" role="group" aria-label={title}>
      <Group justify="space-between" align="flex-start" gap="xs">
        <Box flex="1 1 280px">
          <Group gap="xs">
            <Title order={3}>{title}</Title>
            {simulated && <SimulatedMark />}
          </Group>
          <Text size="xs" c="dimmed">
            {summary}
          </Text>
        </Box>
        {action}
      </Group>
      <JobState job={job} doing={doing} refusal={refusal} />
      {children}
    </Box>
  );
}

/** A job's progress, or why it failed. */
export function JobState({ job, doing = "Training", refusal }: Partial<LearnerProps>) {
  const error = refusal?.message ?? (job?.status === "failed" ? job.error : null);
  return (
    <>
      {job && isActive(job) && (
        <Group mt="sm" gap="sm" wrap="nowrap">
          <Progress flex={1} size={4} value={job.progress * 100} aria-label={job.title} />
          <Anchor component={Link} to="/jobs?show=active" size="xs">
            {job.status === "queued" ? "Queued" : `${doing}, ${formatPercent(job.progress)}`}
          </Anchor>
        </Group>
      )}
      {error && (
        <Alert color="yellow" py="xs" mt="sm" style={{ whiteSpace: "pre-line", overflowWrap: "anywhere" }}>
          {withoutOptions(error)}
        </Alert>
      )}
    </>
  );
}
