import { titleOf } from "@/features/cases/api";
import { CaseReport } from "@/features/progress/CaseReport";
import { revisionOf } from "@/lib/api/jobs";
import { WithCase } from "./WithCase";

export function ReportPage() {
  return (
    <WithCase>
      {(kase, { jobs, tracks, results, operators }) => (
        <CaseReport
          {...{ kase, tracks, results }}
          title={titleOf(kase)}
          revision={revisionOf(jobs)}
          operators={operators.data ?? []}
        />
      )}
    </WithCase>
  );
}
