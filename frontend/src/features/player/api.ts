import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { allRows, api, byId, unwrap } from "@/lib/api/client";

/** A case's current timelines, and for each track of its procedure why it has none. */
export function useTracks(id: string, revision: string) {
  return useQuery({
    queryKey: ["tracks", id, revision],
    async queryFn() {
      const [recognition, timelines] = await Promise.all([
        unwrap(api.GET("/api/v1/cases/{id}/recognition/", byId(id))),
        allRows((paging) =>
          api.GET("/api/v1/timelines/", { params: { query: { case: id, is_current: true, ...paging } } }),
        ),
      ]);
      return { recognition, timelines };
    },
    placeholderData: keepPreviousData,
  });
}

export function useApproval(timeline: string) {
  return useMutation({ mutationFn: () => unwrap(api.POST("/api/v1/timelines/{id}/approve/", byId(timeline))) });
}
