import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { api, byId, unwrap } from "@/lib/api/client";
import type { operations, PatchedExerciseRequest } from "@/lib/api/schema";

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

export function describeExercise(id: string, body: PatchedExerciseRequest) {
  return unwrap(api.PATCH("/api/v1/cases/{id}/steadiness/", { ...byId(id), body }));
}

export function useDescribeExercise(id: string) {
  return useMutation({ mutationFn: (body: PatchedExerciseRequest) => describeExercise(id, body) });
}
