import type { Entry } from "@/lib/api/schema";
import { capitalize } from "@/lib/format";

export const ACTIONS: Record<Entry["action"], string> = {
  listed: "Listed",
  viewed: "Viewed",
  watched: "Watched",
  downloaded: "Downloaded",
  created: "Created",
  changed: "Changed",
  deleted: "Deleted",
  signed_in: "Signed in",
  signed_out: "Signed out",
  changed_access: "Changed access",
  ran_command: "Ran a command",
};

export const OUTCOMES: Record<Entry["outcome"], string> = {
  done: "Done",
  refused: "Refused",
  failed: "Failed",
  begun: "Not finished",
};

const ATTEMPTS: Partial<Record<Entry["action"], string>> = {
  listed: "list",
  viewed: "view",
  watched: "watch",
  downloaded: "download",
  created: "create",
  changed: "change",
  deleted: "delete",
  signed_in: "sign in",
};

/** Such as "Downloaded a recording", or "Tried to delete a case". */
export function describe({ action, outcome, kind, via }: Entry): string {
  const attempt = outcome !== "done" && ATTEMPTS[action];
  const verb = attempt ? `${outcome === "begun" ? "began" : "tried"} to ${attempt}` : ACTIONS[action];
  if (outcome === "done" && via === "GET audit/") return "Searched the audit log";
  if (outcome === "done" && via === "POST uploads/") return "Began an upload";
  if (outcome === "done" && via === "PATCH uploads/ID/") return "Sent an upload's data";
  if (via.includes(" audit/")) return `${capitalize(verb)} the audit log`;
  if (!kind || action === "changed_access") return capitalize(verb);
  if (action === "listed") return `${capitalize(verb)} ${kind === "person" ? "people" : `${kind}s`}`;
  return `${capitalize(verb)} ${/^[aeiou]/.test(kind) ? "an" : "a"} ${kind}`;
}
