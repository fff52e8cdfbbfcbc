import { useMemo } from "react";
import { useCase, useOperators } from "@/features/cases/api";
import { useFeedback } from "@/features/feedback/api";
import { useTracks } from "@/features/player/api";
import { useVideo } from "@/features/player/video/api";
import { useRecordings } from "@/features/recordings/api";
import { useProcedures } from "@/lib/api/directory";
import { revisionOf } from "@/lib/api/jobs";
import type { Job } from "@/lib/api/schema";

/** Everything about a case, fetched side by side, and again each time one of its jobs starts or ends. */
export function useCaseData(id: string, jobs: Job[]) {
  const revision = revisionOf(jobs);
  const kase = useCase(id, revision);
  const procedures = useProcedures().data;
  const procedure = kase.data?.procedure;
  const recordings = useRecordings(id, revision, "procedure");
  const kinds = new Set(recordings.data?.map(({ kind }) => kind));
  return {
    kase,
    jobs,
    recordings,
    cameraFiles: useRecordings(id, revision, "room").data ?? [],
    isVideoOnly: kinds.has("video") && !kinds.has("kinematics"),
    videos: useVideo(id, revision),
    operators: useOperators(id, revision),
    results: useTracks(id, revision),
    feedback: useFeedback(id, revision),
    tracks: useMemo(() => procedures?.find((one) => one.id === procedure)?.tracks ?? [], [procedures, procedure]),
  };
}

export type CaseData = ReturnType<typeof useCaseData>;
