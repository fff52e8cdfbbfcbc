import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, byId, unwrap } from "@/lib/api/client";
import type { StreamVideo } from "@/lib/api/schema";
import type { Clip } from "../footage";
import { spanOf } from "./boxes";

const PROGRESS_INTERVAL = 2000; // milliseconds

const isOnFirstScan = ({ state, summary }: StreamVideo) => state === "waiting" && !summary;

/** For each video stream of a case, the main one first: its key frames, activity and tools, or why it has none. */
export function useVideo(id: string, revision: string) {
  return useQuery({
    queryKey: ["video", id, revision],
    queryFn: async () => (await unwrap(api.GET("/api/v1/cases/{id}/video/", byId(id)))).streams,
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data?.some(isOnFirstScan) ? PROGRESS_INTERVAL : false),
  });
}

/** One stream of a case, with those of its parts that the user may watch. */
export interface Footage {
  caseId: string;
  video: StreamVideo;
  clips: Clip[];
}

export function useBoxes({ caseId, video }: Footage, window: number) {
  const query = { stream: video.stream, v: video.version, ...spanOf(window) };
  return useQuery({
    queryKey: ["boxes", caseId, query, video.detector],
    queryFn: ({ signal }) =>
      unwrap(api.GET("/api/v1/cases/{id}/video/boxes/", { params: { path: { id: caseId }, query }, signal })),
    staleTime: "static",
    gcTime: 30_000,
  });
}

export function pictureUrl({ caseId, video }: Footage, time: number): string {
  const query = new URLSearchParams({ stream: video.stream, time: String(time), v: video.version });
  return `/api/v1/cases/${caseId}/video/picture/?${query}`;
}
