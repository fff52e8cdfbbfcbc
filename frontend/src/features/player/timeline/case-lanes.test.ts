import { expect, test } from "vitest";
import type { Recognition, Timeline, Track } from "@/lib/api/schema";
import { trackLanes } from "./case-lanes";

const tracks: Track[] = [
  {
    id: "g",
    name: "gesture",
    kind: "gesture",
    labels: [{ id: "1", name: "G3", description: "Push", colour: "#009e73", key: "1" }],
  },
];
const recognition: Recognition = {
  notice: null,
  tracks: [
    { track: "m", track_name: "maneuver", state: "no_model", message: "There is no model.", model_version: null },
    { track: "g", track_name: "gesture", state: "ready", message: null, model_version: "v" },
  ],
};
const timeline = {
  track: "g",
  source: "model",
  approved: false,
  segments: [{ start: 1, end: 2, label: "G3", confidence: 0.9 }],
};

test("a track shows its timeline in its labels' colours, or the reason that it has none", () => {
  expect(trackLanes(recognition, [timeline as Timeline], tracks)).toMatchObject([
    { name: "Maneuver", blocks: [], absence: "There is no model." },
    { name: "Gesture", source: "By a model, draft", blocks: [{ name: "G3", description: "Push", colour: "#009e73" }] },
  ]);
});
