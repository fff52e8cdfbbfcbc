import type { Case, OperatorRange, OperatorRangeRequest } from "@/lib/api/schema";
import { formatClock, parseClock } from "@/lib/format";

/** A range as it is typed. An empty start or end means the case's own. */
export interface RangeText {
  person: string;
  start: string;
  end: string;
}

/** A lone participant's whole case is implied, so it is no range to edit: it grows with a late part. */
export function isImplied(kase: Pick<Case, "duration" | "participants">, ranges: OperatorRange[]): boolean {
  return kase.participants.length === 1 && ranges[0]?.start === 0 && ranges[0].end === kase.duration;
}

export function rangesAsText(kase: Pick<Case, "duration" | "participants">, ranges: OperatorRange[]): RangeText[] {
  return (isImplied(kase, ranges) ? [] : ranges).map(({ person, start, end }) => ({
    person,
    start: formatClock(start, 1),
    end: end === kase.duration ? "" : formatClock(end, 1),
  }));
}

export function checkTime(text: string): string | null {
  return text.trim() && parseClock(text) === null ? "Write it like 1:05" : null;
}

export function parseRanges(texts: RangeText[], duration: number): OperatorRangeRequest[] {
  return texts.map(({ person, start, end }) => ({
    person,
    start: parseClock(start) ?? 0,
    end: parseClock(end) ?? duration,
  }));
}
