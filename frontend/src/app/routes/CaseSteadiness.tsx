import { Text } from "@mantine/core";
import { SteadinessPanel } from "@/features/tremor/SteadinessPanel";
import type { Case } from "@/lib/api/schema";
import type { CaseData } from "./use-case-data";

/** Much kinematics is too slow for tremor, which is no fault, so that gets one quiet line. */
export function CaseSteadiness({ kase, data }: { kase: Case; data: CaseData }) {
  const report = data.steadiness.data;
  if (!report || !data.recordings.data?.some(({ kind, duration }) => kind === "kinematics" && duration)) return null;
  if (report.measurable) return <SteadinessPanel kase={kase} report={report} />;
  return report.waiting ? null : (
    <Text size="xs" c="dimmed" px="md" py="xs">
      {report.notice}
    </Text>
  );
}
