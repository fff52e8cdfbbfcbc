import { useEffect } from "react";
import { BATCH, Outbox } from "./outbox";

const INTERVAL = 10_000; // milliseconds

/** Sends what an editor that is now closed could not. What is refused waits for that editor, which says why. */
export function useUnsentEdits(member: string): void {
  useEffect(() => {
    function send() {
      for (const outbox of Outbox.allOf(member)) {
        const edits = outbox.read().slice(0, BATCH);
        if (edits[0]) outbox.send(edits, edits[0].base).catch(() => undefined);
      }
    }
    send();
    const timer = window.setInterval(send, INTERVAL);
    return () => window.clearInterval(timer);
  }, [member]);
}
