import { useEffect } from "react";
import { activity } from "@/lib/activity";
import { api } from "@/lib/api/client";
import { checkSession } from "./api";

const INTERVAL = 30_000; // milliseconds
const INPUTS = ["pointerdown", "pointermove", "keydown", "wheel"];

/** Tells the server that the person is active, and notices when their idle session has ended. */
export function useHeartbeat(idleSeconds: number | undefined): void {
  useEffect(() => {
    if (!idleSeconds) return;
    let due = Date.now() + INTERVAL;
    let extended = 0;
    async function beat() {
      due = Date.now() + INTERVAL;
      const reply = await api.POST("/api/v1/session/activity/").catch(() => null);
      if (reply?.response.ok) extended = Date.now();
      if (reply?.response.status === 401) await checkSession();
    }
    const onActivity = () => void (Date.now() >= due && beat());
    // Only the server knows whether another tab has kept the session alive.
    const check = () => void (Date.now() - extended > idleSeconds * 1000 && checkSession());
    const timer = window.setInterval(check, INTERVAL);
    const listening = new AbortController();
    const options = { capture: true, passive: true, signal: listening.signal };
    for (const name of INPUTS) window.addEventListener(name, onActivity, options);
    activity.addEventListener("activity", onActivity, options);
    void beat(); // opening a page is activity too
    return () => {
      window.clearInterval(timer);
      listening.abort();
    };
  }, [idleSeconds]);
}
