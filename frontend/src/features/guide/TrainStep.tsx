import { Alert, Button, Progress } from "@mantine/core";
import { useDidUpdate } from "@mantine/hooks";
import { useState } from "react";
import { limitOf, type Minutes, TimeLimit } from "@/components/TimeLimit";
import { isActive, revisionOf, useJobs } from "@/lib/api/jobs";
import { queryClient } from "@/lib/api/query-client";
import type { Guide } from "@/lib/api/schema";
import { TRAINING_JOBS, useTraining } from "@/lib/api/versions";
import { formatCount, formatPercent, withoutOptions } from "@/lib/format";
import { Prompt } from "./Prompt";

const TIMES = { kinematics: "a minute or two", video: "up to half an hour" };

export function TrainStep({ guide: { source, labelled }, track }: { guide: Guide; track: string }) {
  const [minutes, setMinutes] = useState<Minutes>("");
  const training = useTraining();
  const jobs = useJobs({ subject: track }).data ?? [];
  useDidUpdate(() => void queryClient.invalidateQueries({ queryKey: ["guide"] }), [revisionOf(jobs)]);
  const job = jobs.find(isActive) ?? jobs.find(({ kind }) => kind === TRAINING_JOBS[source]);
  if (job && isActive(job)) {
    return (
      <>
        <Prompt title={job.status === "queued" ? "Waiting for a worker" : `Learning, ${formatPercent(job.progress)}`}>
          You can leave this page. The model labels the other cases when it is done.
        </Prompt>
        <Progress mt="xs" size={4} value={job.progress * 100} aria-label={job.title} />
      </>
    );
  }
  const error = training.error?.message ?? (job?.status === "failed" ? job.error : null);
  const action = (
    <>
      <TimeLimit value={minutes} onChange={setMinutes} />
      <Button loading={training.isPending} onClick={() => training.mutate({ track, source, ...limitOf(minutes) })}>
        Train the model
      </Button>
    </>
  );
  return (
    <>
      <Prompt title="Train a model" action={action}>
        It learns from the {source} of {formatCount(labelled, "labelled case")}, which takes {TIMES[source]}.
      </Prompt>
      {error && (
        <Alert color="yellow" py="xs" mt="sm">
          {withoutOptions(error)}
        </Alert>
      )}
    </>
  );
}
