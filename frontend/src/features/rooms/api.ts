import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { allRows, api, byId, unwrap } from "@/lib/api/client";
import type { CalibratingRequest, PatchedRecordingRequest, PatchedRoomRequest, RoomRequest } from "@/lib/api/schema";

/** The options of a request that sends a file. */
function withFile<Body>(id: string, fields: Record<string, string | Blob | (string | number)[] | undefined>) {
  const form = new FormData();
  for (const [name, values = []] of Object.entries(fields)) {
    for (const value of [values].flat()) form.append(name, typeof value === "number" ? String(value) : value);
  }
  return { ...byId(id), body: form as Body };
}

export function createRoom(body: RoomRequest) {
  return unwrap(api.POST("/api/v1/rooms/", { body }));
}

export function changeRoom(id: string, body: PatchedRoomRequest) {
  return unwrap(api.PATCH("/api/v1/rooms/{id}/", { ...byId(id), body }));
}

export function deleteRoom(id: string) {
  return unwrap(api.DELETE("/api/v1/rooms/{id}/", byId(id)));
}

export async function setDrawing(id: string, file: File | null): Promise<void> {
  const path = "/api/v1/rooms/{id}/plan/";
  if (file) await unwrap(api.PUT(path, withFile<never>(id, { file })));
  else await unwrap(api.DELETE(path, byId(id)));
}

export function useCameras(room: string) {
  return useQuery({
    queryKey: ["cameras", room],
    queryFn: () => allRows((paging) => api.GET("/api/v1/cameras/", { params: { query: { room, ...paging } } })),
  });
}

export function saveCamera(room: string, id: string | undefined, name: string) {
  return unwrap(
    id
      ? api.PATCH("/api/v1/cameras/{id}/", { ...byId(id), body: { name } })
      : api.POST("/api/v1/cameras/", { body: { room, name } }),
  );
}

export function deleteCamera(id: string) {
  return unwrap(api.DELETE("/api/v1/cameras/{id}/", byId(id)));
}

export function setStill(id: string, file: File) {
  return unwrap(api.PUT("/api/v1/cameras/{id}/still/", withFile<never>(id, { file })));
}

/** A calibration as another program wrote it. */
export interface Imported {
  file: File;
  unit: string;
  image_size?: number[];
}

export type Points = NonNullable<CalibratingRequest["points"]>;

export function calibrate(id: string, source: Points | Imported, flags: { dry_run?: boolean; moved?: boolean }) {
  const path = "/api/v1/cameras/{id}/calibration/";
  if (Array.isArray(source)) return unwrap(api.POST(path, { ...byId(id), body: { points: source, ...flags } }));
  const words = Object.fromEntries(Object.entries(flags).map(([name, flag]) => [name, String(flag)]));
  return unwrap(api.POST(path, withFile<never>(id, { ...source, ...words })));
}

export function forgetLens(id: string) {
  return unwrap(api.DELETE("/api/v1/cameras/{id}/lens/", byId(id)));
}

/** What these points would give. The fit before stays on screen meanwhile, so that the grid does not flicker. */
export function useTrialFit(id: string, points: Points | null) {
  return useQuery({
    queryKey: ["trial fit", id, points],
    queryFn: () => points && calibrate(id, points, { dry_run: true }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

export function chooseRoom(caseId: string, room: string | null) {
  return unwrap(api.PATCH("/api/v1/cases/{id}/", { ...byId(caseId), body: { room } }));
}

export function changeRecording(id: string, body: PatchedRecordingRequest) {
  return unwrap(api.PATCH("/api/v1/recordings/{id}/", { ...byId(id), body }));
}

export function deleteRecording(id: string) {
  return unwrap(api.DELETE("/api/v1/recordings/{id}/", byId(id)));
}
