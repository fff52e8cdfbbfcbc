import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, unwrap } from "@/lib/api/client";
import type { Course, operations } from "@/lib/api/schema";
import { useUrlState } from "@/lib/url-state";

type CohortQuery = NonNullable<operations["cohort_retrieve"]["parameters"]["query"]>;

/** The procedure that the address asks for. Without one, the server chooses the latest. */
function useCourseQuery() {
  const [query] = useUrlState();
  const simulated = query.get("simulated");
  return { procedure: query.get("procedure") ?? undefined, simulated: simulated ? simulated === "true" : undefined };
}

export function courseParameters({ procedure, simulated }: Course) {
  return { procedure, simulated: String(simulated) };
}

export function useProgress(id: string) {
  const query = useCourseQuery();
  return useQuery({
    queryKey: ["progress", id, query],
    queryFn: () => unwrap(api.GET("/api/v1/people/{id}/progress/", { params: { path: { id }, query } })),
  });
}

export function useCohort(metric: string) {
  const query = { ...useCourseQuery(), metric: metric as CohortQuery["metric"] };
  return useQuery({
    queryKey: ["cohort", query],
    queryFn: () => unwrap(api.GET("/api/v1/cohort/", { params: { query } })),
    placeholderData: keepPreviousData,
  });
}

export function useReport(id: string, person: string | undefined, revision: string) {
  return useQuery({
    queryKey: ["report", id, person, revision],
    queryFn: () => unwrap(api.GET("/api/v1/cases/{id}/report/", { params: { path: { id }, query: { person } } })),
    placeholderData: keepPreviousData,
  });
}
