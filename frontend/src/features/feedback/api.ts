import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, unwrap } from "@/lib/api/client";
import type { Feedback, PersonalFeedback } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { useUrlState } from "@/lib/url-state";

/** Unless it is `brief`, each occurrence has its hands' metrics, which come to megabytes in a long case. */
export function useFeedback(id: string, revision: string, { brief = true, enabled = true } = {}) {
  return useQuery({
    queryKey: ["feedback", id, revision, brief],
    queryFn: () => unwrap(api.GET("/api/v1/cases/{id}/feedback/", { params: { path: { id }, query: { brief } } })),
    enabled,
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
