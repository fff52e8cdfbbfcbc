import { useQuery } from "@tanstack/react-query";
import { allRows, api, byId, unwrap } from "@/lib/api/client";
import type { TremorFit, TremorFitQuestionRequest, TremorGroupQuestionRequest } from "@/lib/api/schema";

const POLL_INTERVAL = 400; // milliseconds

export function isFitting({ status }: Pick<TremorFit, "status">): boolean {
  return status === "queued" || status === "running";
}

/** Asks for a model, which the server keeps, and follows it until it is fitted. */
export function useFit(body: TremorFitQuestionRequest, revision: string) {
  const queryKey = ["tremor-model", body, revision];
  return useQuery({
    queryKey,
    queryFn: ({ client }) => {
      const known = client.getQueryData<TremorFit>(queryKey);
      return known && isFitting(known)
        ? unwrap(api.GET("/api/v1/tremor-models/{id}/", byId(known.id)))
        : unwrap(api.POST("/api/v1/tremor-models/", { body }));
    },
    refetchInterval: ({ state }) => (!state.error && state.data && isFitting(state.data) ? POLL_INTERVAL : false),
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
}

export function useGroups(procedure: string) {
  return useQuery({
    queryKey: ["tremor-groups", procedure],
    queryFn: () =>
      allRows((paging) =>
        api.GET("/api/v1/generalised-tremor-models/", { params: { query: { procedure, ...paging } } }),
      ),
    refetchInterval: ({ state }) => (state.data?.some(isFitting) ? POLL_INTERVAL : false),
  });
}

export function useCandidates(query: { procedure: string; stream: string }) {
  return useQuery({
    queryKey: ["tremor-candidates", query],
    queryFn: async () =>
      (await unwrap(api.GET("/api/v1/generalised-tremor-models/candidates/", { params: { query } }))).cases,
  });
}

export function createGroup(body: TremorGroupQuestionRequest) {
  return unwrap(api.POST("/api/v1/generalised-tremor-models/", { body }));
}

export function deleteGroup(id: string) {
  return unwrap(api.DELETE("/api/v1/generalised-tremor-models/{id}/", byId(id)));
}

export function refitGroup(job: string) {
  return unwrap(api.POST("/api/v1/jobs/{id}/rerun/", byId(job)));
}
