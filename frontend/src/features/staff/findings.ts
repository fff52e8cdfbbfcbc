import type { RoomFigures } from "@/lib/api/schema";
import { capitalize, formatCount, formatDuration } from "@/lib/format";

const HOUR = 3600; // seconds

/** One answer in words. `time` is a moment that shows it. */
export interface Finding {
  headline: string;
  detail: string;
  time?: number;
}

export function formatMetres(metres: number): string {
  return metres < 999.5 ? `${Math.round(metres)} m` : `${(metres / 1000).toFixed(1)} km`;
}

/** A count for each hour, or a mean headcount: with a decimal while it matters. */
export function formatMean(value: number): string {
  return String(Number(value.toFixed(value < 20 ? 1 : 0)));
}

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** The one with the highest value, unless another has the same. */
function leader<Row>(rows: Row[], valueOf: (row: Row) => number): Row | undefined {
  const [first, second] = rows.toSorted((a, b) => valueOf(b) - valueOf(a));
  return first && second && valueOf(first) > valueOf(second) ? first : undefined;
}

function secondsRecorded({ covered }: RoomFigures): number {
  return sum(covered.map(({ start, end }) => end - start));
}

function crowding(figures: RoomFigures): Finding {
  const { peak_headcount: peak, mean_headcount: mean, headcount } = figures;
  const recorded = `${formatDuration(secondsRecorded(figures))} of recording`;
  if (peak === 0) return { headline: "Nobody was seen in the room", detail: `That is in ${recorded}.` };
  return {
    headline: peak === 1 ? "One person at a time was in the room" : `Up to ${peak} people were in the room at once`,
    detail: `There were ${formatMean(mean)} on average, in ${recorded}.`,
    time: headcount.find(({ count }) => count === peak)?.time,
  };
}

function traffic(figures: RoomFigures): Finding {
  const { passages, doors, phases } = figures;
  if (passages.length === 0) return { headline: "Nobody entered or left by a door", detail: "" };
  const entries = passages.filter(({ entering }) => entering).length;
  const seconds = secondsRecorded(figures);
  const rate = formatMean((passages.length * HOUR) / seconds);
  const door = leader(doors, (one) => one.entries + one.exits);
  const phase = leader(phases, (one) => one.per_hour);
  const details = [
    seconds < HOUR ? `At that rate, there would be ${rate} an hour.` : `That is ${rate} an hour.`,
    door && `${door.door} had the most, with ${door.entries + door.exits}.`,
    phase && `${capitalize(phase.name)} was the busiest phase, at ${formatMean(phase.per_hour)} an hour.`,
  ];
  return {
    headline: `There ${entries === 1 ? "was" : "were"} ${formatCount(entries, "entry", "entries")} and ${formatCount(passages.length - entries, "exit")}`,
    detail: details.filter(Boolean).join(" "),
    time: passages[0]!.time,
  };
}

function sterility({ zones, people }: RoomFigures): Finding[] {
  return zones.flatMap(({ name, kind, entries, seconds }, index) => {
    if (kind !== "sterile") return [];
    const present = people.filter(({ zone_seconds }) => zone_seconds[index]! > 0).length;
    if (present === 0) return { headline: `${name}: nobody was in it`, detail: "" };
    return {
      headline: `${name}: ${entries === 0 ? "nobody stepped in" : `stepped into ${entries === 1 ? "once" : `${entries} times`}`}`,
      detail: `${formatCount(present, "person", "people")} spent ${formatDuration(seconds)} there in all.`,
    };
  });
}

function walking({ people }: RoomFigures): Finding {
  const walker = leader(people, ({ distance }) => distance);
  return {
    headline: `The staff walked ${formatMetres(sum(people.map(({ distance }) => distance)))}`,
    detail: walker ? `${walker.name} walked furthest: ${formatMetres(walker.distance)}.` : "",
  };
}

export function findingsOf(figures: RoomFigures): Finding[] {
  if (figures.people.length === 0) return [crowding(figures)];
  const doors = figures.doors.length > 0 ? [traffic(figures)] : []; // without any, nothing is known of the traffic
  return [crowding(figures), ...doors, ...sterility(figures), walking(figures)];
}
