import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { allRows, api, byId, type Paging, unwrap } from "@/lib/api/client";
import type { Delivery, PatchedWebhookRequest, Webhook, WebhookRequest } from "@/lib/api/schema";

export const LIST_PATH = "/settings/webhooks";

export const EVENTS: Record<Webhook["events"][number], string> = {
  "case.finished": "A case that its recorder called complete has all its results, or some have failed.",
  "case.created": "A case is added.",
  "case.updated": "A case changes, or its recordings, timelines or ratings do.",
  "case.deleted": "A case is deleted.",
};

export function nameOf(webhook: Webhook): string {
  return webhook.name || (/\/\/([^/?#]+)/.exec(webhook.url)?.[1] ?? webhook.url);
}

export function useWebhooks() {
  return useQuery({
    queryKey: ["webhooks"],
    queryFn: () => allRows((query) => api.GET("/api/v1/webhooks/", { params: { query } })),
    refetchInterval: ({ state }) => (state.data?.some(isSending) ? 2000 : false),
  });
}

/** A paused webhook still sends a test, so it counts too. */
function isSending(webhook: Webhook): boolean {
  return webhook.waiting > 0;
}

export function useDeliveries(webhook: Webhook, status: Delivery["status"] | undefined, paging: Paging) {
  const query = { webhook: webhook.id, status, ...paging };
  return useQuery({
    // The webhook is polled while something waits, and these change with each try that matters.
    queryKey: ["deliveries", query, webhook.waiting, webhook.problem, webhook.succeeded_at],
    queryFn: () => unwrap(api.GET("/api/v1/deliveries/", { params: { query } })),
    refetchInterval: isSending(webhook) ? 5000 : false,
    placeholderData: keepPreviousData,
  });
}

export function addWebhook(body: WebhookRequest) {
  return unwrap(api.POST("/api/v1/webhooks/", { body }));
}

export function changeWebhook(id: string, body: PatchedWebhookRequest) {
  return unwrap(api.PATCH("/api/v1/webhooks/{id}/", { ...byId(id), body }));
}

export function deleteWebhook(id: string) {
  return unwrap(api.DELETE("/api/v1/webhooks/{id}/", byId(id)));
}

export function rotateSecret(id: string, overlap: boolean) {
  return unwrap(api.POST("/api/v1/webhooks/{id}/rotate/", { ...byId(id), body: { overlap } }));
}

export function sendTest(id: string) {
  return unwrap(api.POST("/api/v1/webhooks/{id}/test/", byId(id)));
}

export function redeliver(id: string) {
  return unwrap(api.POST("/api/v1/deliveries/{id}/redeliver/", byId(id)));
}
