import { Badge, Table, Text } from "@mantine/core";
import type { VersionComparison } from "@/lib/api/schema";
import { isModel, type Version } from "@/lib/api/versions";
import { Panel } from "./Panel";

const VERDICTS = {
  better: { color: "sea", text: "Clearly better" },
  similar: { color: "gray", text: "About the same" },
  worse: { color: "red", text: "Clearly worse" },
  unknown: { color: "gray", text: "No fair comparison" },
};

export function Comparison({ version, comparison }: { version: Version; comparison: VersionComparison }) {
  const { verdict, scores, basis, other_number } = comparison;
  const { color, text } = VERDICTS[verdict];
  const write = (percent: number) => (isModel(version) ? `${percent.toFixed(1)}%` : (percent / 100).toFixed(2));
  return (
    <Panel title={`Against version ${other_number}`} aside={<Badge color={color}>{text}</Badge>}>
      {scores.length > 0 && (
        <Table mt={4} verticalSpacing={4} horizontalSpacing={0} maw={420}>
          <Table.Thead>
            <Table.Tr>
              <Table.Td />
              <Table.Th ta="right">This version</Table.Th>
              <Table.Th ta="right">Version {other_number}</Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {scores.map(({ name, own, other }) => (
              <Table.Tr key={name}>
                <Table.Th scope="row" fw={400}>
                  {name}
                </Table.Th>
                <Table.Td ta="right" fw={600}>
                  {write(own)}
                </Table.Td>
                <Table.Td ta="right">{write(other)}</Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
      <Text size="xs" c="dimmed" mt={4}>
        {basis}
      </Text>
    </Panel>
  );
}
