import type { AssessmentSubject, RaterAgreement } from "@/lib/api/schema";
import { formatClock, formatCount, formatDate } from "@/lib/format";

export function pathOf({ id, case: caseId, start, end }: AssessmentSubject): string {
  return `/cases/${caseId}/review?assessment=${id}${start === null ? "" : `&from=${start}&to=${end}`}`;
}

export function rangeOf({ start, end }: { start: number | null; end: number | null }): string {
  if (start === null) return "all of their time";
  return end === null ? formatClock(start) : `${formatClock(start)} to ${formatClock(end)}`;
}

export function factsOf(subject: AssessmentSubject): string {
  return [subject.rubric_name, subject.start !== null && rangeOf(subject), formatDate(subject.case_date)]
    .filter(Boolean)
    .join(" · ");
}

export function agreementInWords({ same, within_one, comparisons, apart }: RaterAgreement): string {
  const counts = `The raters gave the same score in ${same} of ${formatCount(comparisons, "comparison")}, and were within a point in ${within_one}.`;
  return apart.length > 0 ? `${counts} They are further apart on: ${apart.join(", ")}.` : counts;
}

export function scaleOf({ low, high }: { low: number; high: number }): number[] {
  return Array.from({ length: Math.max(high - low + 1, 0) }, (_, step) => low + step);
}
