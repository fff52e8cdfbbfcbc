import { useState } from "react";

interface Chosen {
  scope: string;
  ids: ReadonlySet<string>;
  last?: string;
}

/** The cases that are ticked. They stay so from page to page, and are let go when `scope`, the filters, changes. */
export function useSelection(scope: string) {
  const nothing: Chosen = { scope, ids: new Set() };
  const [chosen, setChosen] = useState(nothing);
  if (chosen.scope !== scope) setChosen(nothing);

  function mark(ids: string[], wanted: boolean, last?: string) {
    setChosen((now) => {
      if (now.scope !== scope) return now; // a slow answer for the filters before
      const next = new Set(now.ids);
      for (const id of ids) next[wanted ? "add" : "delete"](id);
      return { scope, ids: next, last };
    });
  }

  /** With the ids of the page as `range`, every case back to the one toggled before goes with it. */
  function toggle(id: string, range: string[]) {
    const ends = [range.indexOf(id), range.indexOf(chosen.last ?? id)];
    const ids = ends.includes(-1) ? [id] : range.slice(Math.min(...ends), Math.max(...ends) + 1);
    mark(ids, !chosen.ids.has(id), id);
  }

  return { ids: chosen.ids, mark, toggle, clear: () => setChosen(nothing) };
}

export type Selection = ReturnType<typeof useSelection>;
