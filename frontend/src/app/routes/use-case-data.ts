import { useMemo } from "react";
import { useCase, useOperators } from "@/features/cases/api";
import { useFeedback } from "@/features/feedback/api";
import { useTracks } from "@/features/player/api";
import { operatorLane, trackLanes } from "@/features/player/timeline/case-lanes";
import { useVideo } from "@/features/player/video/api";
import { useRecordings } from "@/features/recordings/api";
import { useSteadiness } from "@/features/tremor/api";
import { useProcedures } from "@/lib/api/directory";
import { revisionOf } from "@/lib/api/jobs";
import type { Job } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";

/** Everything about a case, fetched side by side, and again each time one of its jobs starts or ends. */
export function useCaseData(id: string, jobs: Job[]) {
  const { person } = useSession();
  const revision = revisionOf(jobs);
  const kase = useCase(id, revision);
  // A browser makes six requests at a time, and the video and the signals wait for this one.
  const recordings = useRecordings(id, revision, "procedure");
  const procedures = useProcedures().data;
  const procedure = kase.data?.procedure;
  const kinds = new Set(recordings.data?.map(({ kind }) => kind));
  const operators = useOperators(id, revision);
  const results = useTracks(id, revision);
  const tracks = useMemo(() => procedures?.find((one) => one.id === procedure)?.tracks ?? [], [procedures, procedure]);
  const steadiness = useSteadiness(id, revision);
  const isOnlyHolds = steadiness.data?.only_holds ?? false; // which have no steps to label
  const lanes = useMemo(
    () => [
      ...(results.data && !isOnlyHolds ? trackLanes(results.data.recognition, results.data.timelines, tracks) : []),
      ...(operators.data ? [operatorLane(operators.data)] : []),
    ],
    [results.data, operators.data, tracks, isOnlyHolds],
  );
  return {
    kase,
    jobs,
    recordings,
    cameraFiles: useRecordings(id, revision, "room").data ?? [],
    isVideoOnly: kinds.has("video") && !kinds.has("kinematics"),
    videos: useVideo(id, revision),
    operators,
    results,
    feedback: useFeedback(id, revision),
    tracks,
    lanes,
    steadiness,
    isOnlyHolds,
    mayMarkSteps: Boolean(kase.data?.can_edit && kase.data.duration && kase.data.participants.includes(person.id)),
  };
}

export type CaseData = ReturnType<typeof useCaseData>;
