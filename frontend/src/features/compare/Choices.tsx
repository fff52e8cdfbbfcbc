import { Anchor, Group, NativeSelect, Text } from "@mantine/core";
import { IconChevronLeft, IconChevronRight } from "@tabler/icons-react";
import { Link } from "react-router";
import { IconButton } from "@/components/IconButton";
import type { Showing, SideBySide } from "@/lib/api/schema";
import { capitalize, formatDate, formatDuration } from "@/lib/format";
import { useUrlState } from "@/lib/url-state";

/** Which maneuver, and beside whose. */
export function Choices({ found: { noun, labels = [], label, examples = [], pair } }: { found: SideBySide }) {
  const [, change] = useUrlState();
  function chooseExample(value: string) {
    const [reference = null, reference_person = null] = value.split(" ");
    change({ reference, reference_person, reference_at: null });
  }
  if (!label) return null;
  return (
    <Group gap="xs" mb="sm" align="end">
      <NativeSelect
        label={capitalize(noun ?? "")}
        size="xs"
        w={{ base: "100%", xs: 220 }}
        data={labels.map((value) => ({ value, label: capitalize(value) }))}
        value={label}
        onChange={(event) => change({ label: event.target.value, at: null, reference_at: null, t: null })}
      />
      {pair && (
        <NativeSelect
          label="Reference case, most typical first"
          size="xs"
          w={{ base: "100%", xs: 400 }}
          data={examples.map((one) => ({
            value: `${one.case} ${one.person}`,
            label: [one.person_name, one.title || formatDate(one.date), formatDuration(one.seconds)].join(" · "),
          }))}
          value={`${pair.reference.case} ${pair.reference.person}`}
          onChange={(event) => chooseExample(event.target.value)}
        />
      )}
    </Group>
  );
}

interface HeadingProps {
  showing: Showing;
  /** The person's name, or "You". */
  name: string;
  /** Whose occurrences the buttons step through, for their names. */
  whose: string;
  onStep: (start: string) => void;
}

/** Whose occurrence it is, and the way to their others. */
export function Heading({ showing: { previous, next, number, count, ...showing }, name, whose, onStep }: HeadingProps) {
  return (
    <Group gap={4} justify="space-between" pl={12} pr={4} py={4} wrap="nowrap">
      <Anchor
        component={Link}
        to={`/cases/${showing.case}?t=${showing.start.toFixed(2)}`}
        title="Open this case here"
        size="sm"
        fw={600}
        c="inherit"
        truncate
        lh="28px"
      >
        {name}
      </Anchor>
      {count > 1 && (
        <Group gap={0} wrap="nowrap" flex="none">
          <IconButton
            label={`Previous of ${whose}`}
            icon={IconChevronLeft}
            disabled={previous === null}
            onClick={() => onStep(String(previous))}
          />
          <Text size="xs" c="dimmed">
            {number} of {count}
          </Text>
          <IconButton
            label={`Next of ${whose}`}
            icon={IconChevronRight}
            disabled={next === null}
            onClick={() => onStep(String(next))}
          />
        </Group>
      )}
    </Group>
  );
}
