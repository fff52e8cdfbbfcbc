import { NativeSelect } from "@mantine/core";
import type { CaseSteadiness, TremorSource } from "@/lib/api/schema";
import { capitalize } from "@/lib/format";
import { useUrlState } from "@/lib/url-state";
import { nameOfSource } from "./Answer";
import type { Question } from "./api";

const SIDES = ["left", "right", "single"] as const;

/** The source that the address names. `stream` is the player’s, for its video. */
export function sourceInQuery(query: URLSearchParams): Question {
  return {
    person: query.get("person") ?? undefined,
    stream: query.get("signal") ?? undefined,
    side: SIDES.find((side) => side === query.get("side")),
  };
}

const keyOf = (source: TremorSource | null) => (source ? [source.person, source.side, source.stream].join() : "");

export function SourceChoice({ report: { source, sources } }: { report: CaseSteadiness }) {
  const [, change] = useUrlState();
  const options = sources.map((one) => ({
    value: keyOf(one),
    label: capitalize(nameOfSource(one, sources) || one.person_name || "instrument"),
  }));
  if (!source) options.unshift({ value: "", label: "Choose…" });
  if (options.length < 2) return null;

  function choose(key: string) {
    const chosen = sources.find((one) => keyOf(one) === key);
    if (chosen) change({ person: chosen.person, signal: chosen.stream, side: chosen.side, task: null });
  }

  return (
    <NativeSelect
      aria-label="Whose tremor"
      size="xs"
      data={options}
      value={keyOf(source)}
      onChange={(event) => choose(event.target.value)}
    />
  );
}
