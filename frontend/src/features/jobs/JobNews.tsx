import { Alert, Badge, Group, Loader } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import { isActive } from "@/lib/api/jobs";
import type { Job } from "@/lib/api/schema";
import { formatPercent } from "@/lib/format";
import { JobButton } from "./JobList";

/** What the workers are doing for a case just now. */
export function CurrentJob({ jobs }: { jobs: Job[] }) {
  const job = jobs.find(({ status }) => status === "running") ?? jobs.find(isActive);
  if (!job) return null;
  return (
    <Badge color="blue" leftSection={<Loader size={10} color="currentColor" />} maw="100%" role="status">
      {job.title} · {job.status === "running" ? formatPercent(job.progress) : "queued"}
    </Badge>
  );
}

export function StoppedJobs({ jobs, canChange }: { jobs: Job[]; canChange: boolean }) {
  return jobs
    .filter(({ status }) => status === "failed" || status === "cancelled")
    .map((job) => (
      <Alert key={job.id} color="yellow" py="xs" icon={<IconAlertTriangle size={18} />}>
        <Group justify="space-between" gap="xs">
          <span>
            <b>{job.title}</b>: {job.error || "this job was cancelled."}
          </span>
          {canChange && <JobButton job={job} />}
        </Group>
      </Alert>
    ));
}
