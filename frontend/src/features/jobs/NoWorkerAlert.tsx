import { Alert } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { api, unwrap } from "@/lib/api/client";
import type { Queues } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";

const FRESH_FOR = 5000; // milliseconds
const KEY = ["queues"];
const WORK: Record<string, string> = {
  cpu: "new uploads",
  gpu: "video analysis and training",
  bulk: "imports and re-analysis",
};
const list = new Intl.ListFormat("en");

function stalledIn(answer?: Queues): string[] {
  return answer?.queues.filter((queue) => queue.has_work && !queue.has_worker).map(({ name }) => name) ?? [];
}

/** A page that waits for a job keeps asking for it, and this goes along. An idle page asks nothing. */
function useStalledQueues(): string[] {
  const client = useQueryClient();
  const { data } = useQuery({
    queryKey: KEY,
    queryFn: () => unwrap(api.GET("/api/v1/queues/")),
    staleTime: FRESH_FOR,
    refetchInterval: ({ state }) => (stalledIn(state.data).length > 0 ? FRESH_FOR : false),
  });
  useEffect(
    () =>
      client.getQueryCache().subscribe((event) => {
        if (event.type !== "updated" || event.action.type !== "success" || event.action.manual) return;
        const own = client.getQueryState(KEY);
        if (own && Date.now() - Math.max(own.dataUpdatedAt, own.errorUpdatedAt) > FRESH_FOR) {
          void client.refetchQueries({ queryKey: KEY }, { cancelRefetch: false });
        }
      }),
    [client],
  );
  return stalledIn(data);
}

export function NoWorkerAlert() {
  const { isAdmin } = useSession();
  const stalled = useStalledQueues();
  if (stalled.length === 0) return null;
  return (
    <Alert color="yellow" radius={0} py="xs" px={20} icon={<IconAlertTriangle size={18} />}>
      <b>No worker is running</b> for {stalled.map((name) => WORK[name]).join(", or for ")}. Nothing is lost: the work
      goes on when one is back.{" "}
      {isAdmin
        ? `Start a worker for the ${list.format(stalled)} ${stalled.length > 1 ? "queues" : "queue"}.`
        : "Please tell an admin."}
    </Alert>
  );
}
