import { createContext, use } from "react";
import type { Session } from "./schema";

export const SessionContext = createContext<Session | null>(null);

/** Who is signed in. Every page lies behind the sign-in, so there always is someone. */
export function useSession(): Session & { isAdmin: boolean; isStaff: boolean } {
  const session = use(SessionContext);
  if (!session) throw new Error("A page was rendered outside the sign-in.");
  return { ...session, isAdmin: session.role === "admin", isStaff: session.role !== "trainee" };
}
