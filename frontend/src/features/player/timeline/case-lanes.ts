import type { OperatorRange, Recognition, Timeline, Track } from "@/lib/api/schema";
import { capitalize } from "@/lib/format";
import type { Lane } from "./lanes";

export const SOURCES: Record<Timeline["source"], string> = {
  model: "By a model",
  person: "By a person",
  import: "Imported",
  derived: "Derived",
};
const UNKNOWN_LABEL = "#9aa5ae";
// Greys, so that no person looks like a label. Their names tell them apart.
const OPERATOR_SHADES = ["#5f6b76", "#b9c2ca", "#38424b", "#8e99a3"];

/** A lane for each track of the case's procedure, with its timeline or the reason that it has none. */
export function trackLanes({ tracks: states, notice }: Recognition, timelines: Timeline[], tracks: Track[]): Lane[] {
  if (notice) return [{ id: "none", name: "Timelines", source: "", blocks: [], absence: notice }];
  return states.map(({ track: id, track_name, message }) => {
    const name = capitalize(track_name);
    const timeline = timelines.find(({ track }) => track === id);
    if (!timeline) return { id, name, source: "", blocks: [], absence: message ?? "Finding the timeline…" };

    const labels = new Map(tracks.find((track) => track.id === id)?.labels.map((label) => [label.name, label]));
    const blocks = timeline.segments.map(({ start, end, label, confidence }) => ({
      start,
      end,
      confidence,
      name: capitalize(label),
      description: labels.get(label)?.description ?? "",
      colour: labels.get(label)?.colour ?? UNKNOWN_LABEL,
    }));
    return { id, name, source: `${SOURCES[timeline.source]}${timeline.approved ? "" : ", draft"}`, blocks };
  });
}

export function operatorLane(ranges: OperatorRange[]): Lane {
  const people = [...new Set(ranges.map(({ person }) => person))];
  const blocks = ranges.map(({ start, end, person, person_name }) => ({
    start,
    end,
    name: person_name,
    description: "",
    colour: OPERATOR_SHADES[people.indexOf(person) % OPERATOR_SHADES.length]!,
    confidence: null,
  }));
  const absence =
    ranges.length > 0
      ? undefined
      : "Not known. Each participant can mark their steps, or edit the case to say who operated when.";
  return {
    id: "operator",
    name: "Operator",
    source: "",
    blocks: blocks.sort((a, b) => a.start - b.start),
    absence,
    thin: true,
  };
}
