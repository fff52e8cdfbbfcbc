import type { CameraBoxes, Trail, Trails } from "@/lib/api/schema";
import type { Point } from "@/lib/room/frame";
import { firstIndex, nearestIndex } from "@/lib/search";

export const TAIL = 12; // seconds of a trail
const REACH = 0.3; // seconds for which a box holds, each way

export interface Walker {
  person: number;
  place: Point;
  /** Where they were in the last TAIL seconds of this stay, ending at `place`. */
  tail: Point[];
}

/** Who is in the room at a time, and where. A sample lasts for one step, and nobody glides across an absence. */
export function walkersAt({ step, trails }: Trails, time: number): Walker[] {
  return trails
    .filter((trail) => trail.time[0]! <= time && time < trail.time.at(-1)! + step)
    .map((trail) => walkerOf(trail, time));
}

function walkerOf({ person, time: times, x, y }: Trail, time: number): Walker {
  const next = firstIndex(times.length, (index) => times[index]! > time);
  const last = next - 1;
  const share = next < times.length ? (time - times[last]!) / (times[next]! - times[last]!) : 0;
  const between = (values: number[]) => values[last]! + share * ((values[next] ?? 0) - values[last]!);
  const place: Point = [between(x), between(y)];
  const first = firstIndex(next, (index) => times[index]! >= time - TAIL);
  const tail = x.slice(first, next).map((across, index): Point => [across, y[first + index]!]);
  return { person, place, tail: [...tail, place] };
}

/** The boxes of the camera's frame that is nearest to a time. */
export function boxesAt({ time: times, person, box }: CameraBoxes, time: number): { person: number; box: number[] }[] {
  const nearest = times[nearestIndex(times.length, (index) => times[index]!, time)];
  if (nearest === undefined || Math.abs(nearest - time) > REACH) return [];
  const first = firstIndex(times.length, (index) => times[index]! >= nearest);
  const end = firstIndex(times.length, (index) => times[index]! > nearest);
  return person.slice(first, end).map((one, index) => ({ person: one, box: box[first + index]! }));
}
