import { useCallback } from "react";
import { useNavigate, useSearchParams } from "react-router";

type Changes = Record<string, string | null>;

/** The address bar's query with some values set, or removed where they are empty. */
export function changedQuery(changes: Changes): string {
  const query = new URLSearchParams(window.location.search);
  for (const [name, value] of Object.entries(changes)) {
    if (value) query.set(name, value);
    else query.delete(name);
  }
  const text = query.toString();
  return text ? `?${text}` : "";
}

/** View state in the query string. Changes start from the address bar, where the player keeps its time. */
export function useUrlState(): [URLSearchParams, (changes: Changes) => void] {
  const [query] = useSearchParams();
  const navigate = useNavigate();
  const change = useCallback(
    (changes: Changes) => void navigate({ search: changedQuery(changes) }, { replace: true, preventScrollReset: true }),
    [navigate],
  );
  return [query, change];
}
