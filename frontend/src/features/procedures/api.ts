import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { allRows, api, byId, unwrap } from "@/lib/api/client";
import type { ProcedureRequest } from "@/lib/api/schema";

export function useActiveModels(procedure: string, revision: string) {
  return useQuery({
    queryKey: ["models", procedure, revision],
    queryFn: () =>
      allRows((paging) => api.GET("/api/v1/models/", { params: { query: { procedure, is_active: true, ...paging } } })),
    placeholderData: keepPreviousData,
  });
}

export function useTraining(track: string) {
  return useMutation({
    mutationFn: () => unwrap(api.POST("/api/v1/models/train/", { body: { track } })),
    meta: { showsError: true },
  });
}

export function saveProcedure(id: string | undefined, body: ProcedureRequest) {
  return unwrap(
    id ? api.PUT("/api/v1/procedures/{id}/", { ...byId(id), body }) : api.POST("/api/v1/procedures/", { body }),
  );
}

export function deleteProcedure(id: string) {
  return unwrap(api.DELETE("/api/v1/procedures/{id}/", byId(id)));
}
