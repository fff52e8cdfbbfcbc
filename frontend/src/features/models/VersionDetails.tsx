import { Table } from "@mantine/core";
import { Loaded } from "@/components/Loaded";
import { DetectorScore, ModelScores } from "@/components/ModelScores";
import { useProcedures } from "@/lib/api/directory";
import type { Detector, ModelVersion } from "@/lib/api/schema";
import { sortOf, useDetectors, useModelVersions } from "@/lib/api/versions";
import { capitalize } from "@/lib/format";
import { useDetectorReport, useModelReport } from "./api";
import { Confusion } from "./Confusion";
import { Panel } from "./Panel";
import { ShownCases } from "./ShownCases";
import { VersionFrame } from "./VersionFrame";

export function ModelDetails({ version }: { version: ModelVersion }) {
  const report = useModelReport(version.id);
  const track = useProcedures()
    .data?.flatMap(({ tracks }) => tracks)
    .find(({ id }) => id === version.track);
  const labels = track?.labels ?? [];
  return (
    <VersionFrame
      name={`${capitalize(track?.name ?? "model")} ${version.is_online ? "online" : `from ${version.source}`}`}
      version={version}
      versions={useModelVersions(version.track).data?.filter((one) => sortOf(one) === sortOf(version))}
      scores={<ModelScores card={version.card} imported={version.imported} />}
      comparison={report.data?.comparison}
    >
      <Loaded query={report}>
        {(loaded) => (
          <>
            {loaded.shown.length > 0 && <ShownCases imported={version.imported} report={loaded} labels={labels} />}
            {loaded.scores && <Confusion scores={loaded.scores} labels={labels} />}
          </>
        )}
      </Loaded>
    </VersionFrame>
  );
}

export function DetectorDetails({ version }: { version: Detector }) {
  const report = useDetectorReport(version.id);
  return (
    <VersionFrame
      name="Tool detector"
      version={version}
      versions={useDetectors(version.procedure).data}
      scores={<DetectorScore card={version.card} />}
      comparison={report.data?.comparison}
    >
      <Loaded query={report}>
        {({ by_label }) => (
          <Panel title="The tools that it knows" summary="With each one’s average precision, where it was scored here.">
            <Table mt={4} horizontalSpacing={0} maw={420}>
              <Table.Tbody>
                {version.card.labels.map((label) => (
                  <Table.Tr key={label}>
                    <Table.Th scope="row" fw={400}>
                      {capitalize(label)}
                    </Table.Th>
                    <Table.Td ta="right">{by_label[label]?.toFixed(2) ?? "–"}</Table.Td>
                  </Table.Tr>
                ))}
              </Table.Tbody>
            </Table>
          </Panel>
        )}
      </Loaded>
    </VersionFrame>
  );
}
