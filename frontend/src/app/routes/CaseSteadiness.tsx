import { Text } from "@mantine/core";
import { LoadFailed } from "@/components/Loaded";
import { onDemand } from "@/components/on-demand";
import { useSteadiness } from "@/features/tremor/api";
import { revisionOf } from "@/lib/api/jobs";
import type { Case } from "@/lib/api/schema";
import type { CaseData } from "./use-case-data";

const SteadinessPanel = onDemand(async () => (await import("@/features/tremor/SteadinessPanel")).SteadinessPanel);

/** Most kinematics are too slow for tremor, which is no fault, so that gets one quiet line. */
export function CaseSteadiness({ kase, data }: { kase: Case; data: CaseData }) {
  const { data: report, error, refetch } = useSteadiness(kase.id, revisionOf(data.jobs));
  if (!data.recordings.data?.some(({ kind, duration }) => kind === "kinematics" && duration)) return null;
  if (!report) return error && <LoadFailed error={error} onRetry={() => refetch()} />;
  if (report.measurable) return <SteadinessPanel kase={kase} report={report} />;
  return report.waiting ? null : (
    <Text size="xs" c="dimmed" px="md" py="xs">
      {report.notice}
    </Text>
  );
}
