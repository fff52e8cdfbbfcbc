import type { Course } from "@/lib/api/schema";
import { courseParameters } from "./api";
import { TIME } from "./metrics";

export function progressLink(person: string, course: Course, metric = TIME): string {
  return `/progress?${new URLSearchParams({ person, ...courseParameters(course), ...(metric !== TIME && { metric }) })}`;
}

export function caseLink(kase: string, person: string, page = ""): string {
  return `/cases/${kase}${page}?person=${person}`;
}
