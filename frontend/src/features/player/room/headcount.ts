import type { Headcount } from "@/lib/api/schema";
import type { Span } from "../playhead";
import { firstIndex } from "@/lib/search";

/** Null where no camera recorded. Each step lasts until the next. */
export function countAt(steps: Headcount[], time: number): number | null {
  return steps[firstIndex(steps.length, (index) => steps[index]!.time > time) - 1]?.count ?? null;
}

/** The highest count in each pixel of a view, so that a short crowd shows at any zoom. */
export function countsAcross(steps: Headcount[], view: Span, width: number): (number | null)[] {
  let next = firstIndex(steps.length, (index) => steps[index]!.time > view.start);
  return Array.from({ length: width }, (_, pixel) => {
    const timeAt = (edge: number) => view.start + (edge / width) * (view.end - view.start);
    while (next < steps.length && steps[next]!.time <= timeAt(pixel)) next++;
    let most = steps[next - 1]?.count ?? null;
    for (; next < steps.length && steps[next]!.time < timeAt(pixel + 1); next++) {
      const { count } = steps[next]!;
      if (count !== null) most = Math.max(most ?? 0, count);
    }
    return most;
  });
}
