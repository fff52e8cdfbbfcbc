import type { Entry, operations } from "@/lib/api/schema";
import { ACTIONS, OUTCOMES } from "./words";

type Filters = NonNullable<operations["audit_export_retrieve"]["parameters"]["query"]>;

const ID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/i;

export const NO_FILTERS = { find: null, member: null, token: null, action: null, outcome: null, from: null, to: null };

/** The API's filters for what the address bar asks. An id may come inside a pasted link. */
export function filtersOf(address: URLSearchParams): Filters {
  const get = (name: string) => address.get(name)?.trim() ?? "";
  const id = (name: string) => ID.exec(get(name))?.[0];
  const filters = {
    about: id("find"),
    address: id("find") ? undefined : get("find"),
    member: id("member"),
    token: id("token"),
    action: Object.keys(ACTIONS).find((one) => one === get("action")) as Entry["action"] | undefined,
    outcome: Object.keys(OUTCOMES).find((one) => one === get("outcome")) as Entry["outcome"] | undefined,
    since: midnight(get("from"), 0),
    before: midnight(get("to"), 1),
  };
  return Object.fromEntries(Object.entries(filters).filter(([, value]) => value));
}

/** In the reader's time zone, in which the entries are shown. */
function midnight(day: string, daysLater: number): string | undefined {
  const moment = new Date(`${day}T00:00`);
  moment.setDate(moment.getDate() + daysLater);
  return moment.getFullYear() > 1900 && moment.getFullYear() < 9999 ? moment.toISOString() : undefined;
}
