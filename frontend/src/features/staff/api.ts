import { useMutation } from "@tanstack/react-query";
import { api, ApiError, byId, unwrap } from "@/lib/api/client";
import { queryClient } from "@/lib/api/query-client";
import type { TrackEditRequest } from "@/lib/api/schema";

export type Edit = Omit<TrackEditRequest, "version">;

/** When someone else has changed the tracks meanwhile, the page shows them as they now are. */
async function refreshIfStale(error: Error): Promise<never> {
  if (error instanceof ApiError && error.status === 409) await queryClient.invalidateQueries();
  throw error;
}

export function editTracks(caseId: string, version: string, edit: Edit) {
  const body = { ...edit, version };
  return unwrap(api.POST("/api/v1/cases/{id}/room/edits/", { ...byId(caseId), body })).catch(refreshIfStale);
}

/** Takes back the edit with this id. */
export function useUndo(caseId: string, version: string) {
  return useMutation({
    mutationFn: (edit: string) =>
      unwrap(api.POST("/api/v1/cases/{id}/room/undo/", { ...byId(caseId), body: { version, edit } })).catch(
        refreshIfStale,
      ),
  });
}
