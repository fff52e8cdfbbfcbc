/** What a person can do to a timeline. A segment that they set has no confidence: that is only a model's. */
import { clamp } from "@mantine/hooks";
import { firstEndingAfter, firstIndex } from "@/lib/search";
import { applyEdit, NO_EDIT, piecesOf, type Segment, type Span } from "./edits";

const SHORTEST = 0.02; // seconds that moving an edge leaves of a segment
const SHORTEST_GAP = 0.2; // seconds; a shorter one is not worth a visit

export type Side = "start" | "end";

/** Makes a range one segment, or with a null label none. */
export function painted(segments: Segment[], { start, end }: Span, label: string | null): Segment[] {
  if (end <= start) return segments;
  const first = firstEndingAfter(segments, start);
  const after = firstIndex(segments.length, (index) => segments[index]!.start >= end);
  const [head, tail] = [segments[first], segments[after - 1]];
  const pieces = [
    head && head.start < start && { ...head, end: start },
    label && { start, end, label, confidence: null },
    tail && tail.end > end && { ...tail, start: end },
  ];
  return segments.toSpliced(first, after - first, ...pieces.filter((piece) => !!piece));
}

/** Paints the part of a stroke that was lost in a collision, as one segment with the parts that were not. */
export function reclaimed(segments: Segment[], span: Span, label: string | null): Segment[] {
  return applyEdit(painted(segments, span, label), { ...NO_EDIT, joins: [span.start, span.end] });
}

export function splitAt(segments: Segment[], time: number): Segment[] {
  const index = firstEndingAfter(segments, time);
  const whole = segments[index];
  if (!whole || whole.start >= time) return segments;
  return segments.toSpliced(index, 1, { ...whole, end: time }, { ...whole, start: time });
}

/** The segment takes in the next one, and any gap between them. */
export function mergedWithNext(segments: Segment[], { start, end, label }: Segment): Segment[] {
  const next = segments[firstEndingAfter(segments, end)];
  return next ? painted(segments, { start, end: next.end }, label) : segments;
}

/** A neighbour that shares the edge follows it. Any other stops it. */
export function withEdgeMoved(segments: Segment[], index: number, side: Side, wanted: number, limits: Span): Segment[] {
  const own = segments[index]!;
  const step = side === "end" ? 1 : -1;
  const far = side === "end" ? "start" : "end";
  const neighbour = segments[index + step];
  const isShared = neighbour?.[far] === own[side];
  const outer = isShared ? neighbour[side] - step * SHORTEST : (neighbour?.[far] ?? limits[side]);
  const inner = own[far] + step * SHORTEST;
  const [low, high] = side === "end" ? [inner, outer] : [outer, inner];
  const time = clamp(wanted, Math.min(low, own[side]), Math.max(high, own[side]));
  if (time === own[side]) return segments;
  const moved = segments.with(index, { ...own, [side]: time, confidence: null });
  return isShared ? moved.with(index + step, { ...neighbour, [far]: time }) : moved;
}

/** The model's segments in order of confidence: the one that follows `last`, and after the surest the first again. */
export function nextLeastCertain(segments: Segment[], last: Segment | null): Segment | null {
  const order = (a: Segment, b: Segment) => a.confidence! - b.confidence! || a.start - b.start;
  const unchecked = segments.filter(({ confidence }) => confidence !== null).sort(order);
  return unchecked.find((one) => !last || order(one, last) > 0) ?? unchecked[0] ?? null;
}

export function gapsOf(segments: Segment[], duration: number): Span[] {
  const pieces = piecesOf(segments, { start: 0, end: duration });
  return pieces.filter(({ start, end, found }) => !found && end - start >= SHORTEST_GAP);
}

/** The end of the segment before, if `time` is only just after it. */
export function snappedBack(segments: Segment[], time: number): number {
  const index = firstEndingAfter(segments, time);
  const end = segments[index - 1]?.end ?? 0;
  const isInGap = (segments[index]?.start ?? Infinity) > time;
  return isInGap && time - end < SHORTEST_GAP ? end : time;
}
