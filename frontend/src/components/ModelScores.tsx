import { Box, Group, Text } from "@mantine/core";
import type { Card, DetectorCard, Scores } from "@/lib/api/schema";
import { formatCount } from "@/lib/format";

const MEANINGS: [keyof Scores, string, string][] = [
  ["accuracy", "Accuracy", "The share of labelled time that got the right label"],
  ["edit_score", "Edit score", "How well the order of the segments agrees, whatever their timing"],
  ["macro_f1", "Macro F1", "Like accuracy, with short and long labels counting alike"],
  ["f1_at_10", "F1@10", "Segments found, with an overlap of at least 10%"],
  ["f1_at_25", "F1@25", "Segments found, with an overlap of at least 25%"],
  ["f1_at_50", "F1@50", "Segments found, with an overlap of at least 50%"],
];

function basisOf({ held_out_by }: Card, { cases, performers }: Scores, imported: boolean): string {
  const scored = `Scored${imported ? ", where it was trained," : ""} on ${formatCount(cases, "case")}`;
  const rough = cases < 3 ? " That gives only a rough idea." : "";
  if (held_out_by === "cases") {
    return `${scored} left out of a trial run. Too few cases name different people to leave a whole person out, so expect less on someone new.${rough}`;
  }
  return `${scored} by ${formatCount(performers, "person", "people")} whom a trial run of the training never saw.${rough}`;
}

/** A model's held-out scores, and what they rest on. */
export function ModelScores({ card, imported, brief }: { card: Card; imported: boolean; brief?: boolean }) {
  const { scores } = card;
  if (!scores) {
    return (
      <Text size="sm" mt="xs">
        {imported
          ? "It came with no scores."
          : "It has no scores, because no case could be left out of its training. Label another, and train again."}
      </Text>
    );
  }
  return (
    <>
      <Box mt="sm" display="grid" style={{ gridTemplateColumns: "repeat(auto-fill, 104px)", gap: "4px 8px" }}>
        {MEANINGS.slice(0, brief ? 2 : undefined).map(([key, name, meaning]) => (
          <Figure key={key} name={name} value={`${Number(scores[key]).toFixed(1)}%`} meaning={meaning} />
        ))}
      </Box>
      <Text size="xs" c="dimmed" mt={4}>
        {basisOf(card, scores, imported)}
      </Text>
    </>
  );
}

export function DetectorScore({ card: { map50, held_out_videos = [] } }: { card: DetectorCard }) {
  if (typeof map50 !== "number") {
    return (
      <Text size="sm" mt="xs">
        It has no score, because no video was left out of its training. Add pictures from more videos.
      </Text>
    );
  }
  return (
    <>
      <Group mt="sm">
        <Figure name="mAP50" value={map50.toFixed(2)} />
      </Group>
      <Text size="xs" c="dimmed" mt={4}>
        From 0 to 1, where 1 finds every tool and nothing else. Scored on {formatCount(held_out_videos.length, "video")}{" "}
        left out of the training.
      </Text>
    </>
  );
}

function Figure({ name, value, meaning }: { name: string; value: string; meaning?: string }) {
  return (
    <div title={meaning}>
      <Text size="xs" c="dimmed">
        {name}
      </Text>
      <Text size="lg" fw={600} lh={1.3}>
        {value}
      </Text>
    </div>
  );
}
