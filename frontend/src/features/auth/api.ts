import { useMutation, useQuery } from "@tanstack/react-query";
import { api, unwrap } from "@/lib/api/client";
import { queryClient, SESSION_KEY } from "@/lib/api/query-client";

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

export function checkSession(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: SESSION_KEY });
}

export function useWaysIn() {
  return useQuery({
    queryKey: ["sign-in"],
    queryFn: () => unwrap(api.GET("/api/v1/sign-in/")),
    gcTime: 0,
    refetchOnWindowFocus: false,
  });
}

/** Loads the page afresh, so that nothing of this person's stays in memory. */
export function useSignOut() {
  return useMutation({
    mutationFn: () => unwrap(api.DELETE("/api/v1/session/")),
    onSuccess: () => window.location.assign("/"),
    meta: { leavesPage: true },
  });
}

/** Where a tab that was opened only to sign in comes back to. */
export const DONE_PATH = "/signed-in";
export const SIGNED_IN_CHANNEL = "signed-in";
export const LINK_PATH = "/welcome";
