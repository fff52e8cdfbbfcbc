import type { ComparedPair, Warp } from "@/lib/api/schema";
import { firstIndex } from "@/lib/search";

export type Mode = "step" | "real";
export type Who = "own" | "reference";

/** From the playhead's time to a time in one of the two cases. */
export type TimeOf = (time: number) => number;

export interface Clocks extends Record<Who, TimeOf> {
  /** Where the playhead stops. It runs on the person's own clock. */
  end: number;
}

export function warped({ own, reference }: Warp, time: number): number {
  const after = firstIndex(own.length, (index) => own[index]! > time);
  if (after === 0) return reference[0]!;
  if (after === own.length) return reference.at(-1)!;
  const share = (time - own[after - 1]!) / (own[after]! - own[after - 1]!);
  return reference[after - 1]! + share * (reference[after]! - reference[after - 1]!);
}

/** In real time both start together, and whoever finishes first waits. */
export function clocksOf({ own, reference, alignment }: ComparedPair, mode: Mode): Clocks {
  const ownTime = (time: number) => Math.min(time, own.end);
  if (mode === "step") return { own: ownTime, reference: (time) => warped(alignment.warp, time), end: own.end };
  return {
    own: ownTime,
    reference: (time) => Math.min(reference.start + time - own.start, reference.end),
    end: Math.max(own.end, own.start + reference.end - reference.start),
  };
}
