/**
 * What an edit does to a list of segments, by the rules of the server's `edits.py`. An edit says what its author saw
 * as well as what they want, so it can be applied to segments that someone else has changed since.
 */
import type { DraftSegment, StrokeRequest } from "@/lib/api/schema";
import { firstEndingAfter } from "@/lib/search";

/** Its label is an id. Lists of them are in order, without overlaps, and are never changed in place. */
export type Segment = DraftSegment;

export interface Span {
  start: number;
  end: number;
}

export interface Edit {
  strokes: StrokeRequest[];
  splits: number[];
  joins: number[];
}

export const NO_EDIT: Edit = { strokes: [], splits: [], joins: [] };

export function isEmpty({ strokes, splits, joins }: Edit): boolean {
  return strokes.length + splits.length + joins.length === 0;
}

export function segmentAt(segments: Segment[], time: number): Segment | null {
  const segment = segments[firstEndingAfter(segments, time)];
  return segment && segment.start <= time ? segment : null;
}

/** The segments and gaps of a range, cut to it. */
export function piecesOf(segments: Segment[], { start, end }: Span): (Span & { found: Segment | null })[] {
  const pieces = [];
  for (let from = start; from < end;) {
    const next = segments[firstEndingAfter(segments, from)];
    const found = next && next.start <= from ? next : null;
    const to = Math.min(found?.end ?? next?.start ?? end, end);
    pieces.push({ start: from, end: to, found });
    from = to;
  }
  return pieces;
}

/** Where someone else's label got there first, it stays. */
export function applyEdit(segments: Segment[], { strokes, splits, joins }: Edit): Segment[] {
  const result = segments.slice();
  strokes.forEach((stroke) => paint(result, stroke));
  splits.forEach((time) => split(result, time));
  joins.forEach((time) => join(result, time));
  return result;
}

function paint(segments: Segment[], stroke: StrokeRequest): void {
  const { was, label, confidence = null } = stroke;
  const agreed: number[] = [];
  for (const { start, end, found } of piecesOf(segments, stroke)) {
    const present = found?.label ?? null;
    const isModels = found !== null && found.confidence !== null;
    if (present === was || (isModels && was !== label)) {
      split(segments, start);
      split(segments, end);
      const painted = label ? [{ start, end, label, confidence }] : [];
      segments.splice(firstEndingAfter(segments, start), found ? 1 : 0, ...painted);
    } else if (present === label) {
      agreed.push(...[start, end].filter((time) => stroke.start < time && time < stroke.end));
    }
  }
  agreed.forEach((time) => join(segments, time));
}

function split(segments: Segment[], time: number): void {
  const index = firstEndingAfter(segments, time);
  const whole = segments[index];
  if (whole && whole.start < time) segments.splice(index, 1, { ...whole, end: time }, { ...whole, start: time });
}

function join(segments: Segment[], time: number): void {
  const index = firstEndingAfter(segments, time);
  const [left, right] = [segments[index - 1], segments[index]];
  if (left?.end !== time || right?.start !== time || left.label !== right.label) return;
  const confidence = left.confidence === right.confidence ? left.confidence : null;
  segments.splice(index - 1, 2, { ...left, end: right.end, confidence });
}

/** The smallest edit that turns one list into another, so that it collides with as little as it can. */
export function editBetween(wholeBefore: Segment[], wholeAfter: Segment[]): Edit {
  const [before, after] = differingParts(wholeBefore, wholeAfter);
  const ends = [before[0], after[0], before.at(-1), after.at(-1)].filter((one) => one !== undefined);
  const range = { start: Math.min(...ends.map((one) => one.start)), end: Math.max(...ends.map((one) => one.end)) };
  const strokes = piecesOf(after, range).flatMap((piece) => {
    const { label = null, confidence = null } = piece.found ?? {};
    return piecesOf(before, piece)
      .filter(({ found }) => (found?.label ?? null) !== label || (found?.confidence ?? null) !== confidence)
      .map(({ start, end, found }) => ({ start, end, was: found?.label ?? null, label, confidence }));
  });
  const painted = applyEdit(before, { ...NO_EDIT, strokes });
  return { strokes, splits: startsOnlyIn(after, painted), joins: startsOnlyIn(painted, after) };
}

function differingParts(before: Segment[], after: Segment[]): [Segment[], Segment[]] {
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  while (head < shortest && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return [before.slice(head, before.length - tail), after.slice(head, after.length - tail)];
}

function startsOnlyIn(these: Segment[], those: Segment[]): number[] {
  const known = new Set(those.map(({ start }) => start));
  return these.map(({ start }) => start).filter((start) => !known.has(start));
}
