import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, unwrap } from "@/lib/api/client";
import type { Recording } from "@/lib/api/schema";
import type { Span } from "../playhead";

/** About twice the pixels of a wide timeline. */
const POINTS = 3000;

/** A case's kinematics. `version` holds all that its signals depend on, so they are fetched only once for each. */
export interface SignalSource {
  caseId: string;
  version: string;
  /** The ids of the recordings to show, if not all. */
  only?: string[];
}

export function signalSource(caseId: string, recordings: Recording[]): SignalSource {
  const read = recordings.filter(({ kind, duration }) => kind === "kinematics" && duration !== null);
  const facts = read.map(({ id, offset, duration, status, layout }) => [id, offset, duration, status, layout]);
  return { caseId, version: read.length > 0 ? JSON.stringify(facts) : "" };
}

/** The instruments' signals over a span, or over the whole case. */
export function useSignals({ caseId, version, only }: SignalSource, span?: Span) {
  return useQuery({
    queryKey: ["signals", caseId, version, only, span],
    queryFn({ signal }) {
      if (!version) return { hands: {} };
      const inCase = span && { start: Math.max(span.start, 0), end: Math.max(span.end, 0) };
      const params = { path: { id: caseId }, query: { ...inCase, recording: only, points: POINTS } };
      return unwrap(api.GET("/api/v1/cases/{id}/signals/", { params, signal }));
    },
    placeholderData: keepPreviousData,
    staleTime: "static",
    gcTime: 30_000,
  });
}
