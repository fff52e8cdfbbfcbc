import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { allRows, api, unwrap } from "@/lib/api/client";
import type { LabelImportRequest } from "@/lib/api/schema";

export function importLabels({ file, ...fields }: Omit<LabelImportRequest, "file"> & { file: File }) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.set(name, String(value));
  form.set("file", file);
  return unwrap(api.POST("/api/v1/timelines/import/", { body: { ...fields, file: "" }, bodySerializer: () => form }));
}

/** All of a case's timelines, the newest of each track first. */
export function useAllTimelines(id: string, revision: string) {
  return useQuery({
    queryKey: ["all timelines", id, revision],
    queryFn: () => allRows((paging) => api.GET("/api/v1/timelines/", { params: { query: { case: id, ...paging } } })),
    placeholderData: keepPreviousData,
  });
}

export function useAgreement(first: string, second: string, revision: string) {
  return useQuery({
    queryKey: ["agreement", first, second, revision],
    queryFn: () => unwrap(api.GET("/api/v1/timelines/agreement/", { params: { query: { first, second } } })),
  });
}
