import type { StaffMember, RoomFigures } from "@/lib/api/schema";
import { colourOf } from "@/lib/room/colours";
import { type Lane, spanLane } from "../timeline/lanes";

const NOTICE = 3; // seconds for which an entry or an exit is named beside the clock

/** When one person is in the room. */
export function presenceLane({ id, name, visits }: StaffMember): Lane {
  return { ...spanLane(name, colourOf(id), visits), id: `person ${id}` };
}

/** Entries and exits as segments, to step along and to name at the playhead. */
export function passageLane({ passages, people }: Pick<RoomFigures, "passages" | "people">): Lane {
  const names = new Map(people.map(({ id, name }) => [id, name]));
  const blocks = passages.map(({ time, person, door, entering }, index) => ({
    start: time,
    end: Math.min(time + NOTICE, passages[index + 1]?.time ?? Infinity),
    name: `${names.get(person)} ${entering ? "enters" : "leaves"} · ${door}`,
    description: "",
    colour: colourOf(person),
    confidence: null,
  }));
  return { id: "passages", name: "Doors", source: "", blocks };
}
