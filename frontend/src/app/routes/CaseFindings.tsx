import { Paper } from "@mantine/core";
import { Loaded } from "@/components/Loaded";
import { onDemand } from "@/components/on-demand";
import { AdvicePanel } from "@/features/feedback/AdvicePanel";
import { VideoPanel } from "@/features/player/video/on-demand";
import { isActive, isAboutRoom, isAboutVideo } from "@/lib/api/jobs";
import type { Case } from "@/lib/api/schema";
import classes from "./CasePage.module.css";
import type { CaseData } from "./use-case-data";

const CaseSteadiness = onDemand(async () => (await import("./CaseSteadiness")).CaseSteadiness);
const PhaseDurations = onDemand(async () => (await import("@/features/feedback/PhaseDurations")).PhaseDurations);

/** What the case shows, in words, beside the player. */
export function CaseFindings({ kase, data, isUploading }: { kase: Case; data: CaseData; isUploading: boolean }) {
  const { jobs, results, feedback, videos, tracks, isVideoOnly } = data;
  // A scan can take long, and the feedback waits for it only where a model reads the video.
  const isBusy =
    isUploading ||
    feedback.isPlaceholderData ||
    jobs.some((job) => isActive(job) && !isAboutVideo(job) && !isAboutRoom(job)) ||
    (results.data?.recognition.tracks.some(({ state }) => state === "waiting") ?? false);
  // With kinematics, the advice already covers each maneuver's time.
  const showsDurations = isVideoOnly || tracks.some(({ kind }) => kind === "phase");
  const [video] = videos.data ?? [];
  return (
    <Paper withBorder component="aside" className={`rows ${classes.advice}`} aria-label="Feedback">
      {!data.isOnlyHolds && (
        <Loaded query={feedback} lines={8}>
          {(loaded) => {
            const durations = showsDurations && (
              <PhaseDurations feedback={loaded} tracks={tracks} timelines={results.data?.timelines ?? []} />
            );
            return (
              <>
                {isVideoOnly && durations}
                <AdvicePanel feedback={loaded} isBusy={isBusy} showsMetrics={!isVideoOnly} />
                {!isVideoOnly && durations}
              </>
            );
          }}
        </Loaded>
      )}
      {data.steadiness.data && <CaseSteadiness kase={kase} data={data} />}
      {video && <VideoPanel video={video} procedure={kase.procedure ?? null} />}
    </Paper>
  );
}
