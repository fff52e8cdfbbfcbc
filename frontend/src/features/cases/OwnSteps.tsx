import { Alert, Box, Button, Checkbox, Group, NativeSelect, Stack, Text } from "@mantine/core";
import { useMediaQuery } from "@mantine/hooks";
import { notifications } from "@mantine/notifications";
import { useMutation } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { Dialog } from "@/components/Dialog";
import { LabelName } from "@/components/LabelName";
import type { Case, OperatorRange } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { formatClock, formatCount, formatDuration } from "@/lib/format";
import { markOwnTime } from "./api";
import { isImplied } from "./operator-ranges";
import {
  clockSegments,
  joined,
  secondsOf,
  type Segment,
  shared,
  SLIVER,
  type Step,
  stepsOf,
  type Stretch,
  without,
  withStep,
} from "./own-time";
import classes from "./OwnSteps.module.css";

interface OwnStepsProps {
  kase: Case;
  operators: OperatorRange[];
  /** The current timelines. */
  tracks: { name: string; blocks: Segment[] }[];
  /** A range chosen on the timeline, to add to the user's own. */
  adding: Stretch | null;
  onClose: () => void;
}

const inWords = ({ start, end }: Stretch) => `${formatClock(start)} to ${formatClock(end)}`;

/** Who has marked any of these stretches. */
function ownersOf(stretches: Stretch[], others: OperatorRange[]): string {
  const names = [...new Set(others.map(({ person_name }) => person_name))];
  const rangesOf = (name: string) => others.filter(({ person_name }) => person_name === name);
  return names.filter((name) => secondsOf(shared(stretches, rangesOf(name))) > SLIVER).join(" and ");
}

/** A participant ticks what they did. */
export function OwnSteps({ kase, operators, tracks, adding, onClose }: OwnStepsProps) {
  const { person } = useSession();
  const isPhone = useMediaQuery("(max-width: 40em)", false, { getInitialValueInEffect: false });
  const others = operators.filter((range) => range.person !== person.id);
  const [ticked, setTicked] = useState(() => {
    const marked = isImplied(kase, operators) ? [] : operators.filter((range) => range.person === person.id);
    return joined(marked, adding ? [adding] : []);
  });
  const own = without(ticked, others);

  const lists = useMemo(() => {
    const coarsestFirst = tracks
      .filter(({ blocks }) => blocks.length)
      .sort((a, b) => a.blocks.length - b.blocks.length);
    const all = [...coarsestFirst, { name: "Time", blocks: clockSegments(kase.duration) }];
    return all.map(({ name, blocks }) => ({ name, steps: stepsOf(blocks, kase.duration) }));
  }, [tracks, kase.duration]);
  const [listIndex, setListIndex] = useState(0);
  const { steps } = lists[listIndex] ?? lists[0]!;

  const saving = useMutation({
    mutationFn: () => markOwnTime(kase.id, own),
    onSuccess({ contested }) {
      const owners = ownersOf(own, contested);
      const message = `${owners} had just marked ${formatDuration(secondsOf(contested))} of it, which stays theirs.`;
      if (owners) notifications.show({ color: "yellow", title: "The rest is saved as yours", message });
      onClose();
    },
    meta: { showsError: true },
  });
  const isAlone = kase.participants.length === 1;
  const inTheWay = adding && ownersOf([adding], others);

  return (
    <Dialog title="Which steps did you do?" fullScreen={isPhone} onClose={onClose}>
      <Stack gap="sm">
        <Text size="sm" c="dimmed">
          {lists.length === 1 && "This case has no timeline yet, so tick stretches of time. "}
          Your feedback is about your own time only.{" "}
          {isImplied(kase, operators) && "Until you mark some, all of it counts as yours."}
          {others.length > 0 && "What someone else has marked stays theirs."}
        </Text>
        {inTheWay && (
          <Alert color="yellow" py="xs">
            {inTheWay} marked {formatDuration(secondsOf(shared([adding], others)))} of the range that you chose. If that
            is wrong, ask them to take it back, or edit the case.
          </Alert>
        )}
        <Group gap="xs">
          {lists.length > 1 && (
            <NativeSelect
              aria-label="Steps to choose from"
              size="xs"
              data={lists.map(({ name }, index) => ({ value: String(index), label: `By ${name.toLowerCase()}` }))}
              value={listIndex}
              onChange={(event) => setListIndex(Number(event.target.value))}
            />
          )}
          <Button variant="default" size="xs" ml="auto" onClick={() => setTicked([{ start: 0, end: kase.duration }])}>
            All
          </Button>
          <Button variant="default" size="xs" onClick={() => setTicked([])}>
            None
          </Button>
        </Group>
        <div className={`rows ${classes.steps}`} role="group" aria-label="Steps">
          {steps.map((step, index) => (
            <StepRow
              key={index}
              step={step}
              own={own}
              others={others}
              onChange={(did) => setTicked(did ? withStep(ticked, step) : without(ticked, step.surroundings))}
            />
          ))}
        </div>
      </Stack>
      <Stack gap="xs" className={classes.footer}>
        {saving.error && (
          <Alert color="red" py="xs">
            {saving.error.message}
          </Alert>
        )}
        <Group gap="xs" wrap="nowrap">
          <Box flex={1} role="status">
            <Text size="sm" fw={600}>
              {own.length > 0 ? `${formatDuration(secondsOf(own))} is yours` : "Nothing is ticked"}
            </Text>
            <Text size="xs" c="dimmed">
              {own.length > 2 ? formatCount(own.length, "stretch", "stretches") : own.map(inWords).join(", ")}
            </Text>
          </Box>
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button loading={saving.isPending} disabled={isAlone && own.length === 0} onClick={() => saving.mutate()}>
            Save
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}

interface StepRowProps {
  step: Step;
  own: Stretch[];
  others: OperatorRange[];
  onChange: (did: boolean) => void;
}

function StepRow({ step: { name, colour, stretches }, own, others, onChange }: StepRowProps) {
  const owners = ownersOf(stretches, others);
  const free = secondsOf(without(stretches, others));
  const mine = secondsOf(shared(stretches, own));
  const isTaken = owners !== "" && free <= SLIVER;
  const isWhole = mine > 0 && mine >= free - SLIVER;
  const facts = [
    colour && (stretches.length > 1 ? `${stretches.length.toLocaleString()} times` : inWords(stretches[0]!)),
    owners && `${isTaken ? "Marked" : "Partly marked"} by ${owners}`,
  ];
  return (
    <label className={classes.step}>
      <Checkbox
        checked={isWhole}
        indeterminate={!isWhole && mine > SLIVER}
        disabled={isTaken}
        onChange={() => onChange(!isWhole)}
      />
      <div>
        {colour ? <LabelName name={name} colour={colour} /> : name}
        <Text size="xs" c="dimmed">
          {facts.filter(Boolean).join(" · ")}
        </Text>
      </div>
    </label>
  );
}
