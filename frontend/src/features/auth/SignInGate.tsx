import type { ReactNode } from "react";
import { LoadFailed } from "@/components/Loaded";
import { onDemand } from "@/components/on-demand";
import { SessionContext } from "@/lib/api/session";
import { useSessionQuery } from "./api";

const SignIn = onDemand(async () => (await import("./SignIn")).SignIn);

export function SignInGate({ children }: { children: ReactNode }) {
  const { data: session, error, refetch } = useSessionQuery();
  if (session === undefined) return error && <LoadFailed error={error} onRetry={() => refetch()} />;
  if (session === null) return <SignIn />;
  return <SessionContext value={session}>{children}</SessionContext>;
}
