import { Anchor, Badge, Table } from "@mantine/core";
import { Link } from "react-router";
import { isModel, materialOf, pathOf, type Version } from "@/lib/api/versions";
import { formatTimestamp } from "@/lib/format";
import { Panel } from "./Panel";

export function StateMark({ version }: { version: Version }) {
  if (version.is_active) return <Badge>Active</Badge>;
  return <Badge color="gray">{version.held_back ? "Held back" : "Not in use"}</Badge>;
}

function scoreOf(version: Version): string {
  if (!isModel(version)) return version.card.map50?.toFixed(2) ?? "–";
  return version.card.scores ? `${version.card.scores.accuracy.toFixed(1)}%` : "–";
}

export function VersionList({ versions, shown }: { versions: Version[]; shown: Version }) {
  return (
    <Panel title="Versions" summary="Each has the score of its own held-out set. Open one to compare or activate it.">
      <Table mt={4} horizontalSpacing={6}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th pl={0}>Version</Table.Th>
            <Table.Th>State</Table.Th>
            <Table.Th visibleFrom="sm">Learnt from</Table.Th>
            <Table.Th visibleFrom="sm">Added</Table.Th>
            <Table.Th ta="right">{isModel(shown) ? "Accuracy" : "mAP50"}</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {versions.map((version) => (
            <Table.Tr key={version.id}>
              <Table.Td pl={0} fw={550}>
                {version.id === shown.id ? (
                  `Version ${version.number}`
                ) : (
                  <Anchor component={Link} to={pathOf(version)} inherit>
                    Version {version.number}
                  </Anchor>
                )}
              </Table.Td>
              <Table.Td>
                <StateMark version={version} />
              </Table.Td>
              <Table.Td visibleFrom="sm">
                {materialOf(version)}
                {version.imported && ", elsewhere"}
              </Table.Td>
              <Table.Td visibleFrom="sm">{formatTimestamp(version.created_at)}</Table.Td>
              <Table.Td ta="right">{scoreOf(version)}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Panel>
  );
}
