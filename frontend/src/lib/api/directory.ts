/** The organization's people, procedures and rooms, which most pages need. */
import { useMutation, useQuery } from "@tanstack/react-query";
import { allRows, api, byId, unwrap } from "./client";
import type { Person } from "./schema";

const staleTime = 10_000;

export function usePeople() {
  return useQuery({
    queryKey: ["people"],
    queryFn: () => allRows((query) => api.GET("/api/v1/people/", { params: { query } })),
    staleTime,
  });
}

export function useProcedures() {
  return useQuery({
    queryKey: ["procedures"],
    queryFn: () => allRows((query) => api.GET("/api/v1/procedures/", { params: { query } })),
    staleTime,
  });
}

export function useRooms(enabled = true) {
  return useQuery({
    queryKey: ["rooms"],
    queryFn: () => allRows((query) => api.GET("/api/v1/rooms/", { params: { query } })),
    staleTime,
    enabled,
  });
}

export function useSetDominantHand(person: string) {
  return useMutation({
    mutationFn: (dominant_hand: Person["dominant_hand"]) =>
      unwrap(api.PATCH("/api/v1/people/{id}/", { ...byId(person), body: { dominant_hand } })),
  });
}

export const HANDS = [
  { value: "", label: "Not known" },
  { value: "left", label: "Left" },
  { value: "right", label: "Right" },
];

/** Named rows as the options of a select. */
export function asOptions(rows: { id: string; name: string }[] = []) {
  return rows.map(({ id, name }) => ({ value: id, label: name }));
}
