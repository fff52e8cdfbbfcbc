import { Activity, type ReactNode, useEffect, useState } from "react";
import { useLocation } from "react-router";
import { LoadFailed } from "@/components/Loaded";
import { onDemand } from "@/components/on-demand";
import type { Session } from "@/lib/api/schema";
import { SessionContext } from "@/lib/api/session";
import { DONE_PATH, LINK_PATH, useSessionQuery } from "./api";
import { useHeartbeat } from "./use-heartbeat";

const SignIn = onDemand(async () => (await import("./SignIn")).SignIn);
const SignedIn = onDemand(async () => (await import("./SignIn")).SignedIn);
const Welcome = onDemand(async () => (await import("./Welcome")).Welcome);

/** When a session ends, its pages are hidden but kept, so that unsent work is still there after signing in again. */
export function SignInGate({ children }: { children: ReactNode }) {
  const { pathname, hash } = useLocation();
  const { data: session, error, refetch } = useSessionQuery();
  const [owner, setOwner] = useState<Session>();
  const isSomeoneElse = Boolean(session && owner && session.id !== owner.id);
  if (session && session !== owner && !isSomeoneElse) setOwner(session);
  const isOpen = Boolean(session) && !isSomeoneElse;

  useHeartbeat(isOpen ? session?.idle_seconds : undefined);
  useEffect(() => {
    if (!isOpen) document.querySelectorAll("video").forEach((video) => video.pause());
    if (isSomeoneElse) window.location.reload();
  }, [isOpen, isSomeoneElse]);

  if (session === undefined) return error && <LoadFailed error={error} onRetry={() => refetch()} />;
  if (pathname === LINK_PATH) return <Welcome key={hash} secret={hash.slice(1)} />;
  if (pathname === DONE_PATH && session) return <SignedIn />;
  return (
    <>
      {session === null && <SignIn username={owner?.username} />}
      {owner && (
        <Activity mode={isOpen ? "visible" : "hidden"}>
          <SessionContext value={owner}>{children}</SessionContext>
        </Activity>
      )}
    </>
  );
}
