import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { api, byId, unwrap } from "@/lib/api/client";
import { postForm } from "@/lib/api/forms";
import type { ProcedureRequest } from "@/lib/api/schema";

export function useDetectorTraining(procedure: string, onProgress: (share: number) => void) {
  return useMutation({
    mutationFn: ({ file, minutes }: { file: File; minutes?: number }) =>
      postForm("/api/v1/detectors/", { procedure, file, ...(minutes ? { minutes: String(minutes) } : {}) }, onProgress),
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
