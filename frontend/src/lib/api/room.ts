import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, byId, unwrap } from "./client";
import type { CaseRoom, RoomFigures, RoomPlan } from "./schema";

/** In milliseconds. The work goes on by itself once an admin has supplied what it waits for. */
const POLL_INTERVALS: Partial<Record<CaseRoom["state"], number>> = {
  processing: 1000,
  needs_weights: 3000,
  needs_calibration: 3000,
};

export type Tracked = CaseRoom & { version: string; room: RoomPlan; figures: RoomFigures };

export function isTracked(room: CaseRoom | undefined): room is Tracked {
  return Boolean(room?.version && room.room && room.figures);
}

/** A case's room, its figures, or what they wait for. Faculty cannot see the room's jobs, so it polls by itself. */
export function useCaseRoom(id: string, revision: string) {
  return useQuery({
    queryKey: ["case room", id, revision],
    queryFn: () => unwrap(api.GET("/api/v1/cases/{id}/room/", byId(id))),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data && POLL_INTERVALS[state.data.state]) ?? false,
  });
}
