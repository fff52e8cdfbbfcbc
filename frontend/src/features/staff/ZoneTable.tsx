import { PersonName } from "@/components/plan/PersonName";
import type { RoomFigures } from "@/lib/api/schema";
import { formatDuration } from "@/lib/format";
import { FigureTable } from "./FigureTable";
import { formatMetres, sum } from "./findings";

const formatTime = (seconds: number) => (seconds > 0 ? formatDuration(seconds) : "–");

/** Each person's time in the room and in each zone, and how far they walked. */
export function ZoneTable({ figures: { people, zones } }: { figures: RoomFigures }) {
  const rows = people.map((person) => [
    <PersonName person={person} />,
    formatMetres(person.distance),
    ...[person.seconds, ...person.zone_seconds].map(formatTime),
  ]);
  const total = [
    <b>Everyone</b>,
    formatMetres(sum(people.map(({ distance }) => distance))),
    ...[sum(people.map(({ seconds }) => seconds)), ...zones.map(({ seconds }) => seconds)].map(formatTime),
  ];
  return (
    <FigureTable
      label="Time in each zone"
      heads={["Person", "Walked", "In the room", ...zones.map(({ name }) => name)]}
      rows={[...rows, total]}
    />
  );
}
