import { Paper } from "@mantine/core";
import { Loaded } from "@/components/Loaded";
import { revisionOf, useJobs } from "@/lib/api/jobs";
import type { Job } from "@/lib/api/schema";
import { useWeights, useWeightsFetching } from "./api";
import { Learner } from "./Learner";
import { FetchButton } from "./WeightsCard";

const HERE = "People are found in room video with Ultralytics’ pose model, on this whole site.";
const LACKING =
  "Room video needs them; uploaded detections do not. Fetching downloads them from Ultralytics, with any other " +
  "pretrained weights that the site lacks, and sends nothing about your cases.";

/** What finds people in a room's video. For admins. */
export function PoseWeightsCard() {
  return (
    <Paper withBorder role="region" aria-label="Pose weights">
      <Loaded query={useJobs({ kind: "weights" })} lines={2}>
        {(jobs) => <PoseWeightsState jobs={jobs} />}
      </Loaded>
    </Paper>
  );
}

function PoseWeightsState({ jobs }: { jobs: Job[] }) {
  const fetching = useWeightsFetching();
  return (
    <Loaded query={useWeights(revisionOf(jobs))} lines={2}>
      {({ pose }) => (
        <Learner
          title={pose ? "The pose weights are here" : "No pose weights yet"}
          summary={pose ? HERE : LACKING}
          action={!pose && <FetchButton jobs={jobs} fetching={fetching} />}
          job={pose ? undefined : jobs[0]}
          doing="Fetching"
          refusal={fetching.error}
        />
      )}
    </Loaded>
  );
}
