import { useQuery } from "@tanstack/react-query";
import { allRows, api } from "./client";
import type { Job } from "./schema";

const POLL_INTERVAL = 400; // milliseconds

export function isActive(job: Job): boolean {
  return job.status === "queued" || job.status === "running";
}

/** Whether it makes key frames, activity and tools. */
export function isAboutVideo(job: Job): boolean {
  return ["scan", "summary", "blanking"].includes(job.kind);
}

/** Whether it finds or follows the people in a room. */
export function isAboutRoom(job: Job): boolean {
  return ["detections", "people", "tracking"].includes(job.kind);
}

/** Some jobs, polled while any of them is active and not otherwise. */
export function useJobs(filter: { case: string } | { kind: string } | { subject: string }) {
  return useQuery({
    queryKey: ["jobs", filter],
    queryFn: () => allRows((paging) => api.GET("/api/v1/jobs/", { params: { query: { ...filter, ...paging } } })),
    refetchInterval: ({ state }) => (state.data?.some(isActive) ? POLL_INTERVAL : false),
  });
}

/**
 * Changes whenever one of the jobs is queued or ends. A query of their results has it in its key, so the results
 * are always fetched after the last job ended, whichever reply comes first.
 */
export function revisionOf(jobs: Job[]): string {
  return jobs.map((job) => `${job.id} ${isActive(job) ? "active" : job.finished_at}`).join();
}
