import { Group, NativeSelect } from "@mantine/core";
import type { Timeline, Track } from "@/lib/api/schema";
import { capitalize, formatCount, formatTimestamp } from "@/lib/format";
import { useUrlState } from "@/lib/url-state";
import type { Pair } from "./pairs";

function describe({ source, source_name, created_at, is_current, segments }: Timeline): string {
  const facts = [formatTimestamp(created_at), source === "import" && "imported", is_current && "current"];
  return [capitalize(source_name), ...facts, formatCount(segments.length, "segment")].filter(Boolean).join(" · ");
}

export function PairChoice({ pair: { track, choices, first, second }, tracks }: { pair: Pair; tracks: Track[] }) {
  const [, change] = useUrlState();
  const data = choices.map((one) => ({ value: one.id, label: describe(one) }));
  return (
    <Group gap="xs" mb="sm">
      {tracks.length > 1 && (
        <NativeSelect
          label="Track"
          size="xs"
          flex={{ base: "1 1 100%", sm: "0 1 170px" }}
          data={tracks.map(({ id, name }) => ({ value: id, label: capitalize(name) }))}
          value={track.id}
          onChange={({ target }) => change({ track: target.value, first: null, second: null, page: null })}
        />
      )}
      {first &&
        second &&
        [first, second].map((own, index) => (
          <NativeSelect
            key={index}
            label={`Timeline ${"AB"[index]}`}
            size="xs"
            flex={{ base: "1 1 100%", sm: "0 1 400px" }}
            data={data}
            value={own.id}
            onChange={({ target: { value } }) => {
              // Choosing the other one swaps the two.
              const idOf = (one: Timeline) => (one === own ? value : one.id === value ? own.id : one.id);
              change({ first: idOf(first), second: idOf(second), page: null });
            }}
          />
        ))}
    </Group>
  );
}
