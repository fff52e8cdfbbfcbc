import { Text } from "@mantine/core";
import { IconDoor } from "@tabler/icons-react";
import { Notice } from "@/components/Notice";
import type { Period, RoomFigures } from "@/lib/api/schema";
import { capitalize, formatDuration } from "@/lib/format";
import { FigureTable } from "./FigureTable";
import { formatMean } from "./findings";

/** Entries and exits by door, per hour and per phase. */
export function TrafficTables({ figures: { doors, hours, phases } }: { figures: RoomFigures }) {
  if (doors.length === 0) {
    return (
      <Notice icon={IconDoor} title="This room has no doors drawn">
        Entries and exits are counted once an admin has drawn a zone at each door.
      </Notice>
    );
  }
  const names = doors.map(({ door }) => door);
  return (
    <div className="rows">
      <FigureTable
        label="By door"
        heads={["Door", "Entries", "Exits"]}
        rows={doors.map(({ door, entries, exits }) => [door, entries, exits])}
      />
      <PeriodTable noun="hour" periods={hours} doors={names} />
      {phases.length > 0 ? (
        <PeriodTable noun="phase" periods={phases} doors={names} />
      ) : (
        <Text size="xs" c="dimmed" px="md" py="xs">
          Once the case has a timeline of phases, entries and exits are also counted for each phase.
        </Text>
      )}
    </div>
  );
}

function PeriodTable({ noun, periods, doors }: { noun: string; periods: Period[]; doors: string[] }) {
  const byDoor = doors.length > 1 ? doors : [];
  const rows = periods.map((period) => [
    capitalize(period.name),
    formatDuration(period.seconds),
    formatMean(period.mean_headcount),
    period.entries,
    period.exits,
    formatMean(period.per_hour),
    ...byDoor.map((name) => {
      const { entries = 0, exits = 0 } = period.doors.find(({ door }) => door === name) ?? {};
      return `${entries} in, ${exits} out`;
    }),
  ]);
  const heads = [capitalize(noun), "Recorded", "Mean headcount", "Entries", "Exits", "Both, per hour"];
  return <FigureTable label={`By ${noun}`} heads={[...heads, ...byDoor]} rows={rows} />;
}
