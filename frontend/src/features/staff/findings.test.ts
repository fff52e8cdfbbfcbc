import { expect, test } from "vitest";
import type { RoomFigures, StaffMember } from "@/lib/api/schema";
import { findingsOf, formatMetres } from "./findings";

function person(id: number, distance: number, inField: number): StaffMember {
  return { id, name: `Person ${id}`, role: "", visits: [], seconds: 600, distance, zone_seconds: [inField] };
}

const period = { start: 0, seconds: 900, entries: 1, exits: 1, mean_headcount: 2, doors: [] };
// Half an hour of recording, around a gap.
const figures: RoomFigures = {
  start: 0,
  end: 3000,
  covered: [
    { start: 0, end: 1200 },
    { start: 2400, end: 3000 },
  ],
  people: [person(1, 40.4, 500), person(2, 310, 0), person(3, 0, 100)],
  headcount: [1, 3, 2, 3].map((count, index) => ({ time: 100 * index, count })),
  peak_headcount: 3,
  mean_headcount: 2.04,
  passages: [true, true, false].map((entering, index) => ({ time: 100 + index, person: 2, door: "Main", entering })),
  doors: [
    { door: "Store", entries: 0, exits: 0 },
    { door: "Main", entries: 2, exits: 1 },
  ],
  hours: [],
  phases: [
    { ...period, name: "closure", per_hour: 8 },
    { ...period, name: "access", per_hour: 4 },
  ],
  zones: [{ name: "Field", kind: "sterile", seconds: 600, entries: 1 }],
  notices: [],
};
const said = (changes: Partial<RoomFigures> = {}) =>
  findingsOf({ ...figures, ...changes }).map(({ headline, detail }) => `${headline}. ${detail}`.trim());

test("the figures are told in words, with rates over the time that was recorded", () => {
  expect(said()).toEqual([
    "Up to 3 people were in the room at once. There were 2 on average, in 30 min 0 s of recording.",
    "There were 2 entries and 1 exit. At that rate, there would be 6 an hour. Main had the most, with 3. " +
      "Closure was the busiest phase, at 8 an hour.",
    "Field: stepped into once. 2 people spent 10 min 0 s there in all.",
    "The staff walked 350 m. Person 2 walked furthest: 310 m.",
  ]);
  expect(findingsOf(figures)[0]!.time).toBe(100);
});

test("without door zones, it does not say that nobody came or went", () => {
  expect(said({ passages: [] })[1]).toBe("Nobody entered or left by a door.");
  expect(said({ passages: [], doors: [] }).join()).not.toMatch(/enter|entr/);
});

test("a tie has no winner", () => {
  const doors = figures.doors.map((door) => ({ ...door, entries: 1, exits: 1 }));
  expect(said({ doors, people: [person(1, 5, 0), person(2, 5, 0)] }).join()).not.toMatch(/most|furthest/);
});

test("an empty room gets one sentence", () => {
  expect(said({ people: [], peak_headcount: 0 })).toHaveLength(1);
});

test("long walks are in kilometres", () => {
  expect([0.4, 999.4, 999.6, 2340].map(formatMetres)).toEqual(["0 m", "999 m", "1.0 km", "2.3 km"]);
});
