import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, unwrap } from "@/lib/api/client";
import { useUrlState } from "@/lib/url-state";

const CHOICES = ["person", "track", "label", "at", "reference", "reference_person", "reference_at"];

/** The pair that the address asks for. */
export function useSideBySide(id: string) {
  const [address] = useUrlState();
  const query = Object.fromEntries([...address].filter(([name]) => CHOICES.includes(name)));
  return useQuery({
    queryKey: ["compare", id, query],
    queryFn: ({ signal }) =>
      unwrap(api.GET("/api/v1/cases/{id}/compare/", { params: { path: { id }, query }, signal })),
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
  });
}
