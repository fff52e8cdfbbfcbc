import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, byId, unwrap } from "@/lib/api/client";
import type { Feedback, PersonalFeedback } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { useUrlState } from "@/lib/url-state";

export function useFeedback(id: string, revision: string) {
  return useQuery({
    queryKey: ["feedback", id, revision],
    queryFn: () => unwrap(api.GET("/api/v1/cases/{id}/feedback/", byId(id))),
    placeholderData: keepPreviousData,
  });
}

/** Whose feedback is shown: the person in the address, or else the user, or else the first who operated. */
export function useShownFeedback({ people }: Feedback): PersonalFeedback | undefined {
  const [query] = useUrlState();
  const { person: user } = useSession();
  const find = (id: string | null) => people.find(({ person }) => person?.id === id);
  return find(query.get("person")) ?? find(user.id) ?? people[0];
}
