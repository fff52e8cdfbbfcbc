import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { allRows, api, byId, unwrap } from "@/lib/api/client";
import { postForm } from "@/lib/api/forms";
import type { ModelVersion, ProcedureRequest } from "@/lib/api/schema";

export function useActiveModels(track: string, revision: string) {
  return useQuery({
    queryKey: ["models", track, revision],
    queryFn: () =>
      allRows((paging) => api.GET("/api/v1/models/", { params: { query: { track, is_active: true, ...paging } } })),
    placeholderData: keepPreviousData,
  });
}

export function useTraining(track: string, source: ModelVersion["source"]) {
  return useMutation({
    mutationFn: () => unwrap(api.POST("/api/v1/models/train/", { body: { track, source } })),
    meta: { showsError: true },
  });
}

export function useActiveDetector(procedure: string, revision: string) {
  const params = { query: { procedure, is_active: true } };
  return useQuery({
    queryKey: ["detector", procedure, revision],
    queryFn: async () => (await unwrap(api.GET("/api/v1/detectors/", { params }))).results[0] ?? null,
    placeholderData: keepPreviousData,
  });
}

export function useDetectorTraining(procedure: string, onProgress: (share: number) => void) {
  return useMutation({
    mutationFn: (file: File) => postForm("/api/v1/detectors/", { procedure, file }, onProgress),
    meta: { showsError: true },
  });
}

export function useWeights(revision: string) {
  return useQuery({
    queryKey: ["weights", revision],
    queryFn: () => unwrap(api.GET("/api/v1/weights/")),
    placeholderData: keepPreviousData,
  });
}

export function useWeightsFetching() {
  return useMutation({ mutationFn: () => unwrap(api.POST("/api/v1/weights/")), meta: { showsError: true } });
}

export function saveProcedure(id: string | undefined, body: ProcedureRequest) {
  return unwrap(
    id ? api.PUT("/api/v1/procedures/{id}/", { ...byId(id), body }) : api.POST("/api/v1/procedures/", { body }),
  );
}

export function deleteProcedure(id: string) {
  return unwrap(api.DELETE("/api/v1/procedures/{id}/", byId(id)));
}
