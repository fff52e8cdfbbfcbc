/** The versions of a track's models and of a procedure's detector. */
import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { formatCount, formatTimestamp } from "@/lib/format";
import { allRows, api, unwrap } from "./client";
import type { Detector, ModelVersion, TrainingRequest } from "./schema";

export type Version = ModelVersion | Detector;
/** A track has one active model of each. */
export type Sort = ModelVersion["source"] | "online";

export const TRAINING_JOBS: Record<Sort, string> = {
  kinematics: "training",
  video: "video_training",
  online: "online_training",
};

export const sortOf = (version: ModelVersion): Sort => (version.is_online ? "online" : version.source);

export const isModel = (version: Version): version is ModelVersion => "track" in version;

export const isOnline = (version: Version) => isModel(version) && version.is_online;

/** Its page, and with /api/v1 before it, its address in the API. */
export const pathOf = (version: Version) => `/${isModel(version) ? "models" : "detectors"}/${version.id}`;

export function useModelVersions(track: string, revision = "") {
  return useQuery({
    queryKey: ["models", track, revision],
    queryFn: () => allRows((paging) => api.GET("/api/v1/models/", { params: { query: { track, ...paging } } })),
    placeholderData: keepPreviousData,
  });
}

export function useDetectors(procedure: string, revision = "") {
  return useQuery({
    queryKey: ["detectors", procedure, revision],
    queryFn: () => allRows((paging) => api.GET("/api/v1/detectors/", { params: { query: { procedure, ...paging } } })),
    placeholderData: keepPreviousData,
  });
}

export function useTraining() {
  return useMutation({
    mutationFn: (body: TrainingRequest) => unwrap(api.POST("/api/v1/models/train/", { body })),
    meta: { showsError: true },
  });
}

export function materialOf(version: Version): string {
  if (!isModel(version)) {
    const { training_images = 0, training_videos = [] } = version.card;
    return `${formatCount(training_images, "picture")} of ${formatCount(training_videos.length, "video")}`;
  }
  const { training_cases, performers } = version.card;
  const people = performers > 0 ? ` by ${formatCount(performers, "person", "people")}` : "";
  return formatCount(training_cases.length, "case") + people;
}

export function describeVersion(version: Version): string {
  const facts = [
    `Learnt from ${materialOf(version)}`,
    isOnline(version) && "labels live streams, not cases",
    isModel(version) && version.card.video?.kinematics.length && "also reads kinematics where a case has them",
    `${version.imported ? "imported" : "trained"} ${formatTimestamp(version.created_at)}`,
  ];
  return facts.filter(Boolean).join(" · ");
}
