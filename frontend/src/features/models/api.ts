import { useMutation, useQuery } from "@tanstack/react-query";
import { api, byId, unwrap } from "@/lib/api/client";
import { isModel, type Version } from "@/lib/api/versions";

const kindOf = (version: Version) => (isModel(version) ? "models" : "detectors");

export function useModel(id: string) {
  return useQuery({ queryKey: ["model", id], queryFn: () => unwrap(api.GET("/api/v1/models/{id}/", byId(id))) });
}

export function useDetector(id: string) {
  return useQuery({ queryKey: ["detector", id], queryFn: () => unwrap(api.GET("/api/v1/detectors/{id}/", byId(id))) });
}

export function useModelReport(id: string) {
  return useQuery({
    queryKey: ["model report", id],
    queryFn: () => unwrap(api.GET("/api/v1/models/{id}/report/", byId(id))),
  });
}

export function useDetectorReport(id: string) {
  return useQuery({
    queryKey: ["detector report", id],
    queryFn: () => unwrap(api.GET("/api/v1/detectors/{id}/report/", byId(id))),
  });
}

export function useReanalysis(version: Version) {
  return useQuery({
    queryKey: ["reanalysis", version.id],
    queryFn: () => unwrap(api.GET(`/api/v1/${kindOf(version)}/{id}/reanalysis/`, byId(version.id))),
    refetchInterval: ({ state }) => (state.data?.waiting ? 1000 : false),
  });
}

export function useReanalysing(version: Version) {
  return useMutation({
    mutationFn: () => unwrap(api.POST(`/api/v1/${kindOf(version)}/{id}/reanalysis/`, byId(version.id))),
  });
}

export async function switchVersion(version: Version, verb: "activate" | "deactivate"): Promise<void> {
  await unwrap<unknown>(api.POST(`/api/v1/${kindOf(version)}/{id}/${verb}/`, byId(version.id)));
}
