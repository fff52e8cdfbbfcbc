import { Paper, SegmentedControl } from "@mantine/core";
import { IconListCheck } from "@tabler/icons-react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Loaded } from "@/components/Loaded";
import { Notice } from "@/components/Notice";
import { Page } from "@/components/Page";
import { Pager, usePaging } from "@/components/Pager";
import { api, unwrap } from "@/lib/api/client";
import { isActive } from "@/lib/api/jobs";
import type { Job } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { useUrlState } from "@/lib/url-state";
import { JobList } from "./JobList";

interface View {
  value: string;
  label: string;
  status?: Job["status"][];
  empty: string;
}

const ALL: View = { value: "all", label: "All", empty: "No jobs yet" };
const VIEWS: View[] = [
  ALL,
  { value: "active", label: "Active", status: ["queued", "running"], empty: "The workers are idle" },
  { value: "stopped", label: "Failed or cancelled", status: ["failed", "cancelled"], empty: "Nothing has failed" },
];

export function JobBrowser() {
  // A trainee also sees the jobs of reference cases here, and controls their own on the case's page.
  const { isStaff } = useSession();
  const [address, change] = useUrlState();
  const view = VIEWS.find(({ value }) => value === address.get("show")) ?? ALL;
  const query = { status: view.status, ...usePaging() };
  const jobs = useQuery({
    queryKey: ["job page", query],
    queryFn: () => unwrap(api.GET("/api/v1/jobs/", { params: { query } })),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data?.results.some(isActive) ? 1000 : false),
  });
  const views = (
    <SegmentedControl size="xs" data={VIEWS} value={view.value} onChange={(show) => change({ show, page: null })} />
  );
  return (
    <Page title="Jobs" summary="What the workers are doing, the most recent first." actions={views} width={960}>
      <Paper withBorder>
        <Loaded query={jobs} lines={8}>
          {({ results }) =>
            results.length > 0 ? (
              <JobList jobs={results} canChange={isStaff} withCase />
            ) : (
              <Notice icon={IconListCheck} title={view.empty}>
                Uploading a recording or training a model starts a job, which shows up here.
              </Notice>
            )
          }
        </Loaded>
      </Paper>
      <Pager hasNext={Boolean(jobs.data?.next)} />
    </Page>
  );
}
