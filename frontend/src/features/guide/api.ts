import { useQuery } from "@tanstack/react-query";
import { api, byId, unwrap } from "@/lib/api/client";
import type { CaseRequest, Guide, GuideCase } from "@/lib/api/schema";

/** Of that procedure, or else of the one that has come furthest. Null where there is none. */
export function useGuide(procedure: string | undefined, { enabled = true } = {}) {
  return useQuery({
    queryKey: ["guide", procedure],
    queryFn: async (): Promise<Guide | null> =>
      (await unwrap(api.GET("/api/v1/guide/", { params: { query: { procedure } } }))) ?? null,
    refetchInterval: ({ state }) => (state.data?.busy ? 1000 : false),
    enabled,
  });
}

export async function changeCase(id: string, body: CaseRequest): Promise<void> {
  await unwrap(api.PATCH("/api/v1/cases/{id}/", { ...byId(id), body }));
}

export async function makeReference({ id, uncleared }: GuideCase): Promise<void> {
  for (const video of uncleared) await unwrap(api.POST("/api/v1/recordings/{id}/clear/", byId(video)));
  await changeCase(id, { is_reference: true });
}
