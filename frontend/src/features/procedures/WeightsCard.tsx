import { Button, Paper } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";
import { Loaded } from "@/components/Loaded";
import { isActive, revisionOf, useJobs } from "@/lib/api/jobs";
import type { Job, Weights } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { useWeights, useWeightsFetching } from "./api";
import { Learner } from "./Learner";

/** What training starts from, on the whole site. */
export function WeightsCard() {
  return (
    <Paper withBorder role="region" aria-label="Pretrained weights">
      <Loaded query={useJobs({ kind: "weights" })} lines={2}>
        {(jobs) => <WeightsState jobs={jobs} />}
      </Loaded>
    </Paper>
  );
}

function describe({ video, tools }: Weights, isAdmin: boolean): string {
  if (video && tools) return "Video models and detectors start from them, on this whole site.";
  const lacking = [!video && "video models", !tools && "detectors"].filter(Boolean).join(" and ");
  const remedy = isAdmin
    ? "Fetching downloads them from their makers, and sends nothing about your cases."
    : "An admin can fetch them here.";
  return `Without them, ${lacking} learn from scratch, which takes more labelled cases. ${remedy}`;
}

export function FetchButton({ jobs, fetching }: { jobs: Job[]; fetching: ReturnType<typeof useWeightsFetching> }) {
  return (
    <Button
      variant="default"
      size="xs"
      leftSection={<IconDownload size={14} />}
      disabled={jobs.some(isActive)}
      loading={fetching.isPending}
      onClick={() => fetching.mutate()}
    >
      Fetch the weights
    </Button>
  );
}

function WeightsState({ jobs }: { jobs: Job[] }) {
  const { isAdmin } = useSession();
  const fetching = useWeightsFetching();
  return (
    <Loaded query={useWeights(revisionOf(jobs))} lines={2}>
      {(weights) => {
        const areAllHere = weights.video && weights.tools;
        const isAnyHere = weights.video || weights.tools;
        return (
          <Learner
            title={areAllHere ? "Pretrained weights" : `${isAnyHere ? "Only some" : "No"} pretrained weights yet`}
            summary={describe(weights, isAdmin)}
            action={isAdmin && !areAllHere && <FetchButton jobs={jobs} fetching={fetching} />}
            job={areAllHere ? undefined : jobs[0]}
            doing="Fetching"
            refusal={fetching.error}
          />
        );
      }}
    </Loaded>
  );
}
