import { useQuery } from "@tanstack/react-query";
import { allRows, api, byId, type Paging, unwrap } from "@/lib/api/client";
import type { operations } from "@/lib/api/schema";

type Query<Name extends "assessments_list" | "review_requests_list"> = NonNullable<
  operations[Name]["parameters"]["query"]
>;

export function useRubrics() {
  return useQuery({
    queryKey: ["rubrics"],
    queryFn: () => allRows((query) => api.GET("/api/v1/rubrics/", { params: { query } })),
  });
}

export function useRubricVersions(id: string) {
  return useQuery({
    queryKey: ["rubric-versions", id],
    queryFn: () => allRows((query) => api.GET("/api/v1/rubrics/{id}/versions/", { params: { path: { id }, query } })),
  });
}

export function useReviewers() {
  return useQuery({
    queryKey: ["reviewers"],
    queryFn: () => allRows((query) => api.GET("/api/v1/reviewers/", { params: { query } })),
  });
}

export function useAssessments(query: Query<"assessments_list">) {
  return useQuery({
    queryKey: ["assessments", query],
    queryFn: () => unwrap(api.GET("/api/v1/assessments/", { params: { query: { limit: 500, ...query } } })),
  });
}

export function useAssessment(id: string) {
  return useQuery({
    queryKey: ["assessment", id],
    queryFn: () => unwrap(api.GET("/api/v1/assessments/{id}/", byId(id))),
    gcTime: 0, // its draft is saved past the cache
  });
}

export function useRequests(query: Query<"review_requests_list">) {
  return useQuery({
    queryKey: ["review-requests", query],
    queryFn: () => unwrap(api.GET("/api/v1/review-requests/", { params: { query } })),
  });
}

export function useComments(id: string) {
  const page = (paging: Paging) => api.GET("/api/v1/comments/", { params: { query: { case: id, ...paging } } });
  return useQuery({ queryKey: ["comments", id], queryFn: () => allRows(page) });
}

export function reveal(assessment?: string) {
  const body = assessment ? { assessments: [assessment], everything: false } : { everything: true };
  return unwrap(api.POST("/api/v1/assessments/reveal/", { body }));
}
