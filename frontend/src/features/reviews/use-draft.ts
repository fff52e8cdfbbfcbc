import { useDebouncedCallback, useInterval, useWindowEvent } from "@mantine/hooks";
import { useRef, useState } from "react";
import { api, byId, unwrap } from "@/lib/api/client";
import type { Assessment, RatingDraft } from "@/lib/api/schema";

const RETRY = 3000; // milliseconds

/** A rating in the making, which is kept on the server as it changes. */
export function useDraft({ id, draft: stored }: Assessment) {
  const [draft, setDraft] = useState<RatingDraft>(stored ?? { scores: {}, note: "" });
  const [saved, setSaved] = useState(stored && draft);
  const [error, setError] = useState<Error | null>(null);
  const latest = useRef<RatingDraft | null>(null);
  const queue = useRef(Promise.resolve());

  /** One at a time, so that an older draft never lands on a newer one. */
  function send() {
    queue.current = queue.current.then(async () => {
      const body = latest.current;
      if (!body) return;
      try {
        await unwrap(api.PUT("/api/v1/assessments/{id}/draft/", { ...byId(id), body, keepalive: true }));
        if (latest.current === body) latest.current = null;
        setSaved(body);
        setError(null);
      } catch (failure) {
        setError(failure as Error);
      }
    });
  }
  useInterval(() => error && send(), RETRY, { autoInvoke: true });
  const sendSoon = useDebouncedCallback(send, { delay: 300, flushOnUnmount: true });
  useWindowEvent("pagehide", send);

  function change(changes: Partial<RatingDraft>) {
    latest.current = { ...draft, ...changes };
    setDraft(latest.current);
    sendSoon();
  }

  async function submit() {
    latest.current = null;
    await queue.current;
    try {
      return await unwrap(api.POST("/api/v1/ratings/", { body: { assessment: id, ...draft } }));
    } catch (failure) {
      change({});
      throw failure;
    }
  }

  return { draft, change, submit, error, isSaved: saved === draft };
}
