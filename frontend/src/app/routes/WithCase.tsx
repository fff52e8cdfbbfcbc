import { Box, Skeleton } from "@mantine/core";
import type { ReactNode } from "react";
import { useParams } from "react-router";
import { LoadFailed } from "@/components/Loaded";
import { NotFound } from "@/components/Refusals";
import { ApiError } from "@/lib/api/client";
import { useJobs } from "@/lib/api/jobs";
import type { Case, Job } from "@/lib/api/schema";
import classes from "./CasePage.module.css";
import { type CaseData, useCaseData } from "./use-case-data";

export const WIDTH = 1800;

type Content = (kase: Case, data: CaseData) => ReactNode;

/** Loads the case that the address names, for any of its pages, and says so if it cannot be opened. */
export function WithCase({ children }: { children: Content }) {
  const { id = "" } = useParams();
  const jobs = useJobs({ case: id });
  return jobs.data ? (
    <CaseOfJobs key={id} id={id} jobs={jobs.data} content={children} />
  ) : (
    <Unloaded error={jobs.error} onRetry={jobs.refetch} />
  );
}

function isMissing(error: Error | null): boolean {
  return error instanceof ApiError && [400, 404].includes(error.status); // 400 answers a malformed id
}

function CaseOfJobs({ id, jobs, content }: { id: string; jobs: Job[]; content: Content }) {
  const data = useCaseData(id, jobs);
  const { data: kase, error, refetch } = data.kase;
  return !kase || isMissing(error) ? <Unloaded error={error} onRetry={refetch} /> : content(kase, data);
}

function Unloaded({ error, onRetry }: { error: Error | null; onRetry: () => unknown }) {
  if (isMissing(error)) {
    return (
      <NotFound title="You cannot open this case">
        It was deleted, or it is someone else’s. Ask faculty to add you as a participant.
      </NotFound>
    );
  }
  if (error) return <LoadFailed error={error} onRetry={() => onRetry()} />;
  return (
    <Box maw={WIDTH} mx="auto" px={{ base: "xs", sm: "lg" }} pt="md" role="status" aria-label="Loading">
      <Skeleton h={22} w={240} mt={4} mb={36} />
      <div className={classes.layout}>
        <Skeleton h="70dvh" className={classes.player} />
        <Skeleton h="70dvh" className={classes.advice} />
      </div>
    </Box>
  );
}
