import { Button, Group, NativeSelect } from "@mantine/core";
import { IconArrowLeft, IconPrinter } from "@tabler/icons-react";
import type { UseQueryResult } from "@tanstack/react-query";
import { Link } from "react-router";
import { Loaded } from "@/components/Loaded";
import { NotFound } from "@/components/Refusals";
import { ApiError } from "@/lib/api/client";
import { asOptions } from "@/lib/api/directory";
import type { Case, OperatorRange, Timeline, Track } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { useUrlState } from "@/lib/url-state";
import { useReport } from "./api";
import classes from "./Report.module.css";
import { ReportSheet } from "./ReportSheet";

interface CaseReportProps {
  kase: Case;
  title: string;
  /** Changes when one of the case's jobs starts or ends. */
  revision: string;
  tracks: Track[];
  results: UseQueryResult<{ timelines: Timeline[] }>;
  operators: OperatorRange[];
}

export function CaseReport({ revision, results, ...sheet }: CaseReportProps) {
  const { organization } = useSession();
  const [query, change] = useUrlState();
  const report = useReport(sheet.kase.id, query.get("person") ?? undefined, revision);
  if (report.error instanceof ApiError && [400, 404].includes(report.error.status)) {
    return (
      <NotFound title="You cannot open this report">
        That person did not operate in this case, or their report is only for them and for faculty.
      </NotFound>
    );
  }
  const people = report.data?.people ?? [];
  return (
    <div className={classes.frame}>
      <title>{`Report: ${sheet.title} · Maneuvra`}</title>
      <Group gap="xs" mb="sm" className={classes.tools}>
        <Button
          component={Link}
          to={`/cases/${sheet.kase.id}`}
          variant="default"
          size="xs"
          mr="auto"
          leftSection={<IconArrowLeft size={14} />}
        >
          Back to the case
        </Button>
        {people.length > 1 && (
          <NativeSelect
            aria-label="Report for"
            size="xs"
            maw={220}
            data={asOptions(people)}
            value={report.data?.person?.id}
            onChange={(event) => change({ person: event.target.value })}
          />
        )}
        <Button
          size="xs"
          leftSection={<IconPrinter size={14} />}
          disabled={!report.data || !results.data}
          onClick={() => window.print()}
        >
          Print or save as PDF
        </Button>
      </Group>
      <Loaded query={report} lines={12}>
        {(loaded) => (
          <Loaded query={results} lines={12}>
            {({ timelines }) => (
              <ReportSheet {...sheet} report={loaded} timelines={timelines} organization={organization.name} />
            )}
          </Loaded>
        )}
      </Loaded>
    </div>
  );
}
