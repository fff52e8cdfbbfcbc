import { useMutation, useQuery } from "@tanstack/react-query";
import { api, unwrap } from "@/lib/api/client";
import { queryClient, SESSION_KEY } from "@/lib/api/query-client";
import type { SignInRequest } from "@/lib/api/schema";

/** Null when nobody is signed in. */
export function useSessionQuery() {
  return useQuery({
    queryKey: SESSION_KEY,
    async queryFn() {
      const reply = api.GET("/api/v1/session/");
      return (await reply).response.status === 401 ? null : unwrap(reply);
    },
  });
}

export async function signIn(body: SignInRequest): Promise<void> {
  const session = await unwrap(api.POST("/api/v1/session/", { body }));
  // What an expired session had fetched may be someone else's.
  queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== SESSION_KEY[0] });
  queryClient.setQueryData(SESSION_KEY, session);
}

/** Loads the page afresh, so that nothing of this person's stays in memory. */
export function useSignOut() {
  return useMutation({
    mutationFn: () => unwrap(api.DELETE("/api/v1/session/")),
    onSuccess: () => window.location.assign("/"),
    meta: { leavesPage: true },
  });
}
