import { Anchor, Badge, Box, Button, Group, Progress, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Link } from "react-router";
import { api, byId, unwrap } from "@/lib/api/client";
import { isActive } from "@/lib/api/jobs";
import type { Job } from "@/lib/api/schema";
import { capitalize, formatPercent, formatTimestamp, withoutOptions } from "@/lib/format";

const COLOURS: Record<Job["status"], string> = {
  queued: "gray",
  running: "blue",
  succeeded: "green",
  failed: "red",
  cancelled: "yellow",
};

interface JobListProps {
  jobs: Job[];
  canChange: boolean;
  withCase?: boolean;
}

export function JobList({ jobs, canChange, withCase }: JobListProps) {
  return (
    <Box component="ul" className="rows" m={0} p={0} aria-label="Jobs">
      {jobs.map((job) => (
        <Group component="li" key={job.id} px="md" py={8} gap="4px 16px">
          <Box flex="1 1 180px" miw={0}>
            <Text size="sm" fw={500}>
              {job.title}
            </Text>
            <Text size="xs" c="dimmed">
              {withCase && job.case && (
                <>
                  <Anchor component={Link} to={`/cases/${job.case}`} inherit>
                    {job.case_title || "Untitled case"}
                  </Anchor>
                  {" · "}
                </>
              )}
              {formatTimestamp(job.finished_at ?? job.queued_at)}
            </Text>
            {job.error && (
              <Text size="xs" c="var(--mantine-color-error)">
                {withoutOptions(job.error)}
              </Text>
            )}
          </Box>
          {job.status === "running" && <Progress w={120} size={4} value={job.progress * 100} aria-label={job.title} />}
          <Box w={104}>
            <Badge color={COLOURS[job.status]}>
              {capitalize(job.status)} {job.status === "running" && formatPercent(job.progress)}
            </Badge>
          </Box>
          {canChange && <JobButton job={job} />}
        </Group>
      ))}
    </Box>
  );
}

export function JobButton({ job }: { job: Job }) {
  const path = isActive(job) ? "/api/v1/jobs/{id}/cancel/" : "/api/v1/jobs/{id}/rerun/";
  const acting = useMutation({ mutationFn: () => unwrap(api.POST(path, byId(job.id))) });
  return (
    <Button
      variant="default"
      size="xs"
      w={92}
      px={0}
      flex="none"
      loading={acting.isPending}
      onClick={() => acting.mutate()}
    >
      {isActive(job) ? "Cancel" : "Run again"}
    </Button>
  );
}
