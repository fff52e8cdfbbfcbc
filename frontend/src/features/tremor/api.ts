import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, unwrap } from "@/lib/api/client";
import type { operations } from "@/lib/api/schema";

export type Question = NonNullable<operations["cases_steadiness_retrieve"]["parameters"]["query"]>;

/** With no question, it is of the user's own time and dominant hand in the whole case. */
export function useSteadiness(id: string, revision: string, question: Question = {}) {
  return useQuery({
    queryKey: ["steadiness", id, revision, question],
    queryFn: ({ signal }) =>
      unwrap(api.GET("/api/v1/cases/{id}/steadiness/", { params: { path: { id }, query: question }, signal })),
    placeholderData: keepPreviousData,
  });
}
