import { expect, test } from "vitest";
import { assign, roleOptions } from "./roles";

test("choosing x offers the next two columns as y and z", () => {
  expect(assign(["time", "skip", "skip", "skip", "skip"], 1, "left_x")).toEqual([
    "time",
    "left_x",
    "left_y",
    "left_z",
    "skip",
  ]);
});

test("it overwrites no choice, repeats no role and adds no column", () => {
  expect(assign(["skip", "skip", "grip"], 0, "x")).toEqual(["x", "skip", "grip"]);
  expect(assign(["y", "skip", "skip", "skip"], 1, "x")).toEqual(["y", "x", "skip", "skip"]);
  expect(assign(["skip", "skip"], 1, "x")).toEqual(["skip", "x"]);
});

test("roles are offered in words, by instrument", () => {
  expect(roleOptions(["skip", "time_ms", "right_qw", "r12"])).toEqual([
    { value: "skip", label: "Skip" },
    { group: "Time", items: [{ value: "time_ms", label: "Time (ms)" }] },
    { group: "Right instrument", items: [{ value: "right_qw", label: "Right quaternion w" }] },
    { group: "A single instrument", items: [{ value: "r12", label: "rotation 1,2" }] },
  ]);
});
