import { Anchor, Checkbox, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { PersonName } from "@/components/plan/PersonName";
import { Section } from "@/components/Section";
import type { StaffMember, RoomFigures } from "@/lib/api/schema";
import { formatDuration } from "@/lib/format";
import { colourOf } from "@/lib/room/colours";
import { useSelectedPeople } from "@/lib/room/selection";
import { formatMetres } from "./findings";
import classes from "./Staff.module.css";

const AT_FIRST = 40; // a long case can have hundreds of short tracks

/** Each track, with when it is in the room and how far it walks. `children` are the controls that edit them. */
export function StaffList({ figures, children }: { figures: RoomFigures; children: ReactNode }) {
  const { people } = figures;
  const { selected, toggle } = useSelectedPeople(people);
  const [showsAll, setShowsAll] = useState(false);
  const shown = people.filter((person, index) => showsAll || index < AT_FIRST || selected.includes(person));
  return (
    <Section title="People">
      {children}
      <ul className={classes.people}>
        {shown.map((person) => (
          <li key={person.id}>
            <label data-selected={selected.includes(person) || undefined}>
              <Checkbox
                size="xs"
                aria-label={person.name}
                checked={selected.includes(person)}
                onChange={() => toggle(person.id)}
              />
              <PersonName person={person} />
              <Visits person={person} figures={figures} />
              <Text span size="xs" c="dimmed" ta="right" title="Distance walked">
                {formatMetres(person.distance)}
              </Text>
            </label>
          </li>
        ))}
      </ul>
      {shown.length < people.length && (
        <Anchor component="button" size="xs" onClick={() => setShowsAll(true)}>
          Show all {people.length}
        </Anchor>
      )}
    </Section>
  );
}

function Visits({ person, figures: { start, end } }: { person: StaffMember; figures: RoomFigures }) {
  const bars = person.visits.map((visit) => `M${visit.start},0H${visit.end}V1H${visit.start}Z`);
  return (
    <svg className={classes.visits} viewBox={`${start} 0 ${end - start} 1`} preserveAspectRatio="none" role="img">
      <title>{`In the room for ${formatDuration(person.seconds)}`}</title>
      <path d={bars.join("")} color={colourOf(person.id)} strokeWidth={person.seconds < (end - start) / 50 ? 2 : 0} />
    </svg>
  );
}
