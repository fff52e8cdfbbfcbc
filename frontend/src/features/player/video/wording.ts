import type { StreamVideo, VideoSummary } from "@/lib/api/schema";

/** What key frames rest on: in a few words, and as the end of a sentence. */
export const BASES: Record<VideoSummary["key_frame_basis"], { note: string; reason: string }> = {
  tools: { note: "From tool motion", reason: "where the detected tools move most" },
  kinematics: { note: "From kinematics", reason: "where the kinematics show the instruments moving most" },
  "image motion": { note: "From image motion", reason: "where the whole picture moves most" },
  "image change": { note: "From image change", reason: "where the whole picture changes most" },
  uniform: { note: "Evenly spaced", reason: "at even intervals, as nothing in the picture moves" },
};

export function whyNoSummary({ state }: StreamVideo): string {
  return state === "waiting"
    ? "Scanning the video for key frames and activity…"
    : "The scan of this video did not finish. Its job says why, and can be run again.";
}
