import { useThrottledValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, unwrap } from "@/lib/api/client";
import { useStore } from "@/lib/store";
import type { Playhead, Span } from "../playhead";
import { TAIL } from "./trails";

const FETCH_INTERVAL = 150; // milliseconds; a drag along the ruler passes many windows
const OVERLAP = 2; // seconds, so that a window has the samples on both sides of each time in it

/** A case's tracks. `version` changes with all that they depend on, so nothing is fetched twice for one. */
export interface TrackSource {
  caseId: string;
  version: string;
}

interface Windows<Data> {
  key: unknown[];
  /** Seconds in one request. */
  length: number;
  fetch: (span: Span, signal: AbortSignal) => Promise<Data>;
  enabled: boolean;
}

/** The window around the playhead. The next one is fetched ahead, so a case of any length plays without a pause. */
function useWindow<Data>(playhead: Playhead, { key, length, fetch, enabled }: Windows<Data>) {
  const current = useStore(playhead, ({ time }) => Math.floor(time / length));
  const window = useThrottledValue(current, FETCH_INTERVAL);
  const optionsOf = (index: number) => ({
    queryKey: [...key, index],
    queryFn: ({ signal }: { signal: AbortSignal }) =>
      fetch({ start: index * length - OVERLAP, end: (index + 1) * length + OVERLAP }, signal),
    staleTime: "static" as const,
    gcTime: 30_000,
  });
  const query = useQuery({ ...optionsOf(window), enabled });
  useQuery({ ...optionsOf(window + 1), enabled: enabled && query.isSuccess });
  return query;
}

export function useTrails({ caseId, version }: TrackSource, playhead: Playhead) {
  return useWindow(playhead, {
    key: ["trails", caseId, version],
    length: 120,
    fetch({ start, end }, signal) {
      const params = { path: { id: caseId }, query: { start: start - TAIL, end } };
      return unwrap(api.GET("/api/v1/cases/{id}/room/tracks/", { params, signal }));
    },
    enabled: true,
  });
}

export function useStaffBoxes({ caseId, version }: TrackSource, playhead: Playhead, enabled: boolean) {
  return useWindow(playhead, {
    key: ["staff boxes", caseId, version],
    length: 30,
    fetch: (query, signal) =>
      unwrap(api.GET("/api/v1/cases/{id}/room/boxes/", { params: { path: { id: caseId }, query }, signal })),
    enabled,
  });
}

export function useHeat({ caseId, version }: TrackSource, person: number | undefined, enabled: boolean) {
  const params = { path: { id: caseId }, query: { person } };
  return useQuery({
    queryKey: ["heat", caseId, version, person],
    queryFn: ({ signal }) => unwrap(api.GET("/api/v1/cases/{id}/room/heat/", { params, signal })),
    placeholderData: keepPreviousData,
    staleTime: "static",
    enabled,
  });
}
