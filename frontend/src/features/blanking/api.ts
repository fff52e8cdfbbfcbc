import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, byId, unwrap } from "@/lib/api/client";
import type { Recording } from "@/lib/api/schema";
import type { Mark } from "./marks";

export function useMarking(id: string, revision: string) {
  return useQuery({
    queryKey: ["marks", id, revision],
    queryFn: () => unwrap(api.GET("/api/v1/recordings/{id}/marks/", byId(id))),
    placeholderData: keepPreviousData,
  });
}

export function saveMarks(id: string, body: { marks: Mark[]; revision: string; clear: boolean }) {
  return unwrap(api.PUT("/api/v1/recordings/{id}/marks/", { ...byId(id), body }));
}

export function runAgain(job: string) {
  return unwrap(api.POST("/api/v1/jobs/{id}/rerun/", byId(job)));
}

/** `time` is the recording's own. A new `version` keeps a picture that is on the page from being reused. */
export function pictureUrl(recording: Recording, time: number, version: string): string {
  const query = { stream: recording.stream, time: ((recording.offset ?? 0) + time).toFixed(2), v: version };
  return `/api/v1/cases/${recording.case}/video/picture/?${new URLSearchParams(query)}`;
}
