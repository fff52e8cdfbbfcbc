import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { allRows, api, byId, unwrap } from "@/lib/api/client";
import type { LayoutRequest, PatchedRecordingRequest, Recording } from "@/lib/api/schema";
import { capitalize } from "@/lib/format";

const OF_VIEW = {
  procedure: (recordings: Recording[]) => recordings.filter(({ camera }) => !camera),
  room: (recordings: Recording[]) => recordings.filter(({ camera }) => camera),
};

/** A case's recordings, which come in one reply: those of its room's cameras, or the others. */
export function useRecordings(id: string, revision: string, view: keyof typeof OF_VIEW) {
  return useQuery({
    queryKey: ["recordings", id, revision],
    queryFn: () => allRows((paging) => api.GET("/api/v1/recordings/", { params: { query: { case: id, ...paging } } })),
    select: OF_VIEW[view],
    placeholderData: keepPreviousData,
  });
}

export function usePreview(id: string) {
  return useQuery({
    queryKey: ["preview", id],
    queryFn: () => unwrap(api.GET("/api/v1/recordings/{id}/preview/", byId(id))),
    staleTime: "static",
    gcTime: 0,
  });
}

export function mapColumns(id: string, body: LayoutRequest) {
  return unwrap(api.POST("/api/v1/recordings/{id}/mapping/", { ...byId(id), body }));
}

export function moveRecording(id: string, body: PatchedRecordingRequest) {
  return unwrap(api.PATCH("/api/v1/recordings/{id}/", { ...byId(id), body }));
}

export function lineUpRecording(id: string, offset: number) {
  return unwrap(api.POST("/api/v1/recordings/{id}/line-up/", { ...byId(id), body: { offset } }));
}

/** Where its private parts are marked, and it is cleared. */
export function clearingPage(recording: Recording): string {
  return `/cases/${recording.case}/clear/${recording.id}`;
}

export function deleteRecording(id: string) {
  return unwrap(api.DELETE("/api/v1/recordings/{id}/", byId(id)));
}

/** A file's name is only for its uploader and admins. */
export function nameOf({ filename, stream, part }: Recording): string {
  return filename ?? `${capitalize(stream)}, part ${part}`;
}

/** Whether the user may look inside the original, and delete it. */
export function ownsOriginal(recording: Recording): boolean {
  return recording.filename !== null;
}
