import { Table } from "@mantine/core";
import type { Metrics } from "@/lib/api/schema";
import { formatDuration, formatSide } from "@/lib/format";
import { cellOf, columnsFor, headingOf } from "./columns";

export function WholeMetrics({ whole }: { whole: Metrics }) {
  const { sides, byHand, joint } = columnsFor(whole);
  const totals = [
    { name: "Time", meaning: undefined, value: formatDuration(whole.duration_s) },
    ...joint.map((column) => ({ ...column, value: cellOf(column, whole) })),
  ];
  return (
    <Table horizontalSpacing={0} verticalSpacing={4} aria-label="Metrics of the whole case">
      <Table.Tbody>
        {totals.map(({ name, meaning, value }) => (
          <Table.Tr key={name}>
            <Table.Th scope="row" fw={400} title={meaning}>
              {name}
            </Table.Th>
            <Table.Td ta="right" colSpan={sides.length || 1}>
              {value}
            </Table.Td>
          </Table.Tr>
        ))}
        {sides.length > 0 && (
          <Table.Tr>
            <Table.Td />
            {sides.map((side) => (
              <Table.Th key={side} scope="col" ta="right" fz="xs" fw={500} c="dimmed" pt="sm">
                {formatSide(side)}
              </Table.Th>
            ))}
          </Table.Tr>
        )}
        {byHand.map((column) => (
          <Table.Tr key={column.name}>
            <Table.Th scope="row" fw={400} title={column.meaning}>
              {headingOf(column)}
            </Table.Th>
            {sides.map((side) => (
              <Table.Td key={side} ta="right">
                {cellOf(column, whole.hands[side])}
              </Table.Td>
            ))}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
