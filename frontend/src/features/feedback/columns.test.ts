import { expect, test } from "vitest";
import { cellOf, columnsFor, headingOf } from "./columns";

const hand = {
  path_length_m: 1.234,
  idle_share: 0,
  wrist_rotation_rad: Math.PI,
  grip_actions: null,
  movements: 3,
  sparc: -1.5,
  log_dimensionless_jerk: null,
  tracked_share: 1,
};
const whole = {
  duration_s: 9,
  hands: { single: hand },
  both_hands_share: null,
  repeated_attempts: 0,
  pause_share: null,
};

test("SI values are shown in their heading's unit; zero is a value, and what is unknown has no column", () => {
  const { byHand, joint } = columnsFor(whole);
  expect(Object.fromEntries(byHand.map((column) => [headingOf(column), cellOf(column, hand)]))).toEqual({
    "Path (cm)": "123.4",
    Idle: "0%",
    "Wrist (°)": "180",
    Movements: "3",
    SPARC: "−1.50",
  });
  expect(joint.map((column) => [column.name, cellOf(column, whole)])).toEqual([["Repeats", "0"]]);
});
