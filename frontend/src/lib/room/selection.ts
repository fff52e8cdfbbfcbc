import { useMemo } from "react";
import type { StaffMember } from "@/lib/api/schema";
import { useUrlState } from "@/lib/url-state";

/** The tracks that the user has picked out, which live in the address. */
export function useSelectedPeople(people: StaffMember[]) {
  const [query, change] = useUrlState();
  const listed = query.get("people") ?? "";
  const selected = useMemo(() => {
    const ids = listed.split("-").map(Number);
    return people.filter(({ id }) => ids.includes(id));
  }, [people, listed]);
  const ids = selected.map(({ id }) => id);
  const select = (chosen: number[]) => change({ people: chosen.join("-") });
  return {
    selected,
    select,
    toggle: (id: number) => select(ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]),
  };
}
