import { notifications } from "@mantine/notifications";
import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";
import { ApiError } from "./client";

declare module "@tanstack/react-query" {
  interface Register {
    mutationMeta: {
      /** The caller shows the error itself. */
      showsError?: boolean;
      /** The caller goes to another page, so what this one shows need not be fetched again. */
      leavesPage?: boolean;
    };
  }
}

export const SESSION_KEY = ["session"];

function noteSignedOut(error: Error): void {
  if (error instanceof ApiError && error.status === 401) queryClient.setQueryData(SESSION_KEY, null);
}

/** Any change refreshes whatever is on screen, so no caller has to know what its change affects. */
export const queryClient: QueryClient = new QueryClient({
  defaultOptions: {
    // The server may well be on this machine, where the browser's idea of being offline means nothing.
    queries: {
      networkMode: "always",
      retry: (failures, error) => failures < 2 && error instanceof ApiError && (!error.status || error.status >= 500),
    },
    mutations: { networkMode: "always" },
  },
  queryCache: new QueryCache({ onError: noteSignedOut }),
  mutationCache: new MutationCache({
    onSuccess: (_data, _variables, _result, { meta }) =>
      meta?.leavesPage ? undefined : queryClient.invalidateQueries(),
    onError(error, _variables, _result, { meta }) {
      noteSignedOut(error);
      if (!meta?.showsError) notifications.show({ color: "red", title: "That did not work", message: error.message });
    },
  }),
});
