import { Badge } from "@mantine/core";
import type { Webhook } from "@/lib/api/schema";

export function Health({ webhook }: { webhook: Webhook }) {
  if (webhook.is_paused) return <Badge color="gray">Paused</Badge>;
  if (webhook.problem) return <Badge color="red">Failing</Badge>;
  return webhook.succeeded_at ? <Badge color="green">Working</Badge> : <Badge color="gray">Not tried yet</Badge>;
}
