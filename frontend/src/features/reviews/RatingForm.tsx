import { Button, Group, Kbd, Stack, Text, Textarea } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import type { KeyboardEvent } from "react";
import type { Assessment, RubricItem } from "@/lib/api/schema";
import classes from "./Reviews.module.css";
import { useDraft } from "./use-draft";
import { scaleOf } from "./wording";

export function RatingForm({ assessment, onPlay }: { assessment: Assessment; onPlay: () => void }) {
  const { items, credit } = assessment.version;
  const { draft, change, submit, error, isSaved } = useDraft(assessment);
  const submitting = useMutation({ mutationFn: submit });
  const scores = new Map(Object.entries(draft.scores));
  const progress = `${scores.size} of ${items.length} answered${isSaved ? " · Draft saved" : ""}`;
  return (
    <Stack gap="md" mt="sm">
      <Text size="xs" c="dimmed" visibleFrom="sm">
        In an item, a digit scores it, <Kbd size="xs">N</Kbd> is “not observed” and <Kbd size="xs">Space</Kbd> plays.
      </Text>
      {items.map((item) => (
        <ItemScale
          key={item.name}
          item={item}
          score={scores.get(item.name)}
          onScore={(score) => change({ scores: { ...draft.scores, [item.name]: score } })}
          onPlay={onPlay}
        />
      ))}
      <Textarea
        label="Note (optional)"
        rows={3}
        maxLength={5000}
        value={draft.note}
        onChange={({ target }) => change({ note: target.value })}
      />
      <Group justify="space-between" gap="xs">
        <Text size="xs" c={error ? "var(--mantine-color-error)" : "dimmed"} role="status">
          {error ? `The draft is not saved yet. ${error.message}` : progress}
        </Text>
        <Button
          disabled={scores.size < items.length}
          loading={submitting.isPending}
          onClick={() => submitting.mutate()}
        >
          Submit the rating
        </Button>
      </Group>
      <Text size="xs" c="dimmed">
        Once submitted, it is shown to {assessment.person_name} and cannot be changed. {credit}
      </Text>
    </Stack>
  );
}

interface ItemScaleProps {
  item: RubricItem;
  /** Null is "not observed". */
  score: number | null | undefined;
  onScore: (score: number | null) => void;
  onPlay: () => void;
}

function ItemScale({ item, score, onScore, onPlay }: ItemScaleProps) {
  const choices = [...scaleOf(item), null];

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    const typed = choices.find((choice) => String(choice ?? "n") === event.key.toLowerCase());
    if (event.ctrlKey || event.metaKey || event.altKey || (typed === undefined && event.key !== " ")) return;
    event.preventDefault();
    if (typed === undefined) return onPlay();
    onScore(typed);
    const next = event.currentTarget.nextElementSibling;
    (next?.querySelector<HTMLElement>(":checked") ?? next?.querySelector<HTMLElement>("input, textarea"))?.focus();
  }

  return (
    <fieldset className={classes.item} onKeyDown={onKeyDown}>
      <legend>{item.name}</legend>
      <div className={classes.scale}>
        {choices.map((choice) => (
          <label key={choice ?? "none"}>
            <input type="radio" name={item.name} checked={choice === score} onChange={() => onScore(choice)} />
            {choice ?? "Not observed"}
          </label>
        ))}
      </div>
      <Anchors item={item} />
    </fieldset>
  );
}

export function Anchors({ item }: { item: RubricItem }) {
  return (
    <Group gap="2px 12px" mt={4} align="flex-start">
      {item.anchors.map(({ score, text }) => (
        <Text key={score} size="xs" c="dimmed" flex="1 1 85px" lh={1.3}>
          <b>{score}</b> {text}
        </Text>
      ))}
    </Group>
  );
}
