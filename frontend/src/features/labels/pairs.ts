import type { Timeline, Track } from "@/lib/api/schema";

export interface Pair {
  track: Track;
  /** All of that track's timelines. */
  choices: Timeline[];
  first: Timeline | undefined;
  second: Timeline | undefined;
}

/** What the address asks for. By default the current timeline, against the newest that is someone else's. */
export function choosePair(query: URLSearchParams, tracks: Track[], timelines: Timeline[]): Pair | undefined {
  const of = ({ id }: Track) => timelines.filter(({ track }) => track === id);
  const asked = (name: string) => (one: { id: string }) => one.id === query.get(name);
  const track =
    tracks.find(asked("track")) ??
    tracks.find((one) => of(one).some(asked("first"))) ??
    tracks.find((one) => of(one).length > 1) ??
    tracks[0];
  if (!track) return undefined;
  const choices = of(track);
  const first = choices.find(asked("first")) ?? choices.find(({ is_current }) => is_current) ?? choices[0];
  const rest = choices.filter((one) => one !== first);
  const second = rest.find(asked("second")) ?? rest.find((one) => one.source_name !== first?.source_name) ?? rest[0];
  return { track, choices, first, second };
}
