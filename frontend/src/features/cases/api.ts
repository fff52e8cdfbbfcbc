import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { allRows, api, byId, unwrap } from "@/lib/api/client";
import { queryClient } from "@/lib/api/query-client";
import type {
  Case,
  CaseEditRequest,
  CaseRequest,
  OperatorRangeRequest,
  operations,
  StretchRequest,
} from "@/lib/api/schema";

export type CaseQuery = NonNullable<operations["cases_list"]["parameters"]["query"]>;

export function useCases(query: CaseQuery) {
  return useQuery({
    queryKey: ["cases", query],
    queryFn: ({ signal }) => unwrap(api.GET("/api/v1/cases/", { params: { query }, signal })),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data?.results.some(({ status }) => status === "processing") ? 1500 : false),
  });
}

export function useCase(id: string, revision: string) {
  return useQuery({
    queryKey: ["case", id, revision],
    queryFn: () => unwrap(api.GET("/api/v1/cases/{id}/", byId(id))),
    placeholderData: keepPreviousData,
  });
}

export async function fetchOperators(id: string) {
  return (await unwrap(api.GET("/api/v1/cases/{id}/operators/", byId(id)))).ranges;
}

export function useOperators(id: string, revision: string) {
  return useQuery({
    queryKey: ["operators", id, revision],
    queryFn: () => fetchOperators(id),
    placeholderData: keepPreviousData,
  });
}

export function createCase(body: CaseRequest) {
  return unwrap(api.POST("/api/v1/cases/", { body }));
}

export function changeCase(id: string, body: CaseRequest) {
  return unwrap(api.PATCH("/api/v1/cases/{id}/", { ...byId(id), body }));
}

/** Every case that the filters match, on whichever page. */
export function allCases(filters: CaseQuery) {
  return allRows((paging) => api.GET("/api/v1/cases/", { params: { query: { ...filters, ...paging } } }));
}

export function editCases(body: CaseEditRequest) {
  return unwrap(api.POST("/api/v1/cases/edit/", { body }));
}

export function setOperators(id: string, ranges: OperatorRangeRequest[]) {
  return unwrap(api.PUT("/api/v1/cases/{id}/operators/", { ...byId(id), body: { ranges } }));
}

export function markOwnTime(id: string, ranges: StretchRequest[]) {
  return unwrap(api.PUT("/api/v1/cases/{id}/operators/mine/", { ...byId(id), body: { ranges } }));
}

export async function deleteCase(id: string): Promise<void> {
  await unwrap(api.DELETE("/api/v1/cases/{id}/", byId(id)));
  queryClient.removeQueries({ queryKey: ["cases"] });
}

export function titleOf(kase: Case): string {
  return kase.title || kase.external_id || kase.procedure_name || "Untitled case";
}
