import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, unwrap } from "@/lib/api/client";
import { caseKey } from "@/lib/api/keys";
import type { Span } from "../playhead";

/** About twice the pixels of a wide timeline. */
export const POINTS = 3000;

/** The instruments' signals over a span, or over the whole case. */
export function useSignals(caseId: string, span?: Span, enabled = true) {
  return useQuery({
    queryKey: caseKey(caseId, "signals", span),
    queryFn: ({ signal }) =>
      unwrap(
        api.GET("/api/v1/cases/{id}/signals/", {
          params: { path: { id: caseId }, query: { ...span, points: POINTS } },
          signal,
        }),
      ),
    placeholderData: keepPreviousData,
    gcTime: 30_000,
    enabled,
  });
}
