import { expect, test } from "vitest";
import { combine, type Draft, type LabelDraft, toRequest } from "./drafts";

function label(name: string, key: string, more: Partial<LabelDraft> = {}): LabelDraft {
  return { row: name, id: name, name, description: "", colour: "#000000", key, ...more };
}

function draft(...labels: LabelDraft[]): Draft {
  return { name: "P", involves_patient: true, tracks: [{ row: "t", id: "t", name: "t", kind: "phase", labels }] };
}

test("two admins' changes are both kept", () => {
  const [a, b, c] = [label("a", "1"), label("b", "2"), label("c", "3")];
  const added = { id: undefined };
  const mine = draft({ ...a, name: "A" }, b, c, label("mine", "4", added), label("both", "5", added));
  const theirs = draft({ ...a, description: "Theirs" }, c, label("theirs", "4"), label("both", "5"));
  const { tracks, involves_patient } = combine(draft(a, b, c), mine, { ...theirs, involves_patient: false });
  expect(involves_patient).toBe(false);
  expect(tracks[0]!.labels.map(({ name, description, key }) => [name, description, key])).toEqual([
    ["A", "Theirs", "1"],
    ["c", "", "3"],
    ["mine", "", ""],
    ["both", "", "5"],
    ["theirs", "", "4"],
  ]);
});

test("a track that I removed comes back if they added to it", () => {
  const [base, theirs] = [draft(), draft(label("new", "1"))];
  expect(combine(base, { ...base, tracks: [] }, theirs)).toEqual(theirs);
  expect(combine(base, { ...base, tracks: [] }, base).tracks).toEqual([]);
});

test("a chain of merges ends at the label that stays", () => {
  const labels = [label("a", "1", { goesInto: "b" }), label("b", "2", { goesInto: "c" }), label("c", "3")];
  const { tracks } = draft(...labels, label("unused", "4", { goesInto: "" }));
  expect(toRequest(tracks[0]!).labels).toMatchObject([{ id: "c", absorbs: ["a", "b"] }]);
});
