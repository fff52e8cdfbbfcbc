import { Table, Text } from "@mantine/core";
import { IconCircleCheck } from "@tabler/icons-react";
import { MomentLink } from "@/components/MomentLink";
import { Notice } from "@/components/Notice";
import { Pager, usePaging } from "@/components/Pager";
import type { LeftOut, Recording } from "@/lib/api/schema";
import { formatClock, formatDuration, formatSide } from "@/lib/format";
import { nameOf } from "./api";

const REASONS: Record<LeftOut["reason"], string> = {
  pause: "The recorder paused",
  dropout: "The sensor dropped out",
  empty: "Empty cells",
  jump: "An impossible jump",
  repeated: "Repeated times",
};
const CONTEXT = 1; // seconds played before and after

/** What does not count as motion, on the case's clock and in its order. */
export function leftOutOf(recordings: Recording[]) {
  return recordings
    .flatMap((recording) => {
      const offset = recording.offset ?? 0;
      return recording.left_out.map((one) => ({ ...one, start: one.start + offset, end: one.end + offset, recording }));
    })
    .sort((a, b) => a.start - b.start);
}

export function LeftOutTable({ recordings }: { recordings: Recording[] }) {
  const rows = leftOutOf(recordings);
  const { offset, limit } = usePaging();
  if (rows.length === 0) {
    return (
      <Notice icon={IconCircleCheck} title="Nothing was left out">
        Pauses, dropouts, empty cells, repeated times and impossible jumps in the kinematics would be listed here.
      </Notice>
    );
  }
  return (
    <>
      <Text size="sm" c="dimmed" px="md" py="xs">
        These samples do not count as motion. The original files are unchanged.
      </Text>
      <Table.ScrollContainer minWidth={560} type="native">
        <Table horizontalSpacing="md" verticalSpacing={5} aria-label="Left out">
          <Table.Thead>
            <Table.Tr>
              <Table.Th>Why</Table.Th>
              <Table.Th>From</Table.Th>
              <Table.Th ta="right">Over</Table.Th>
              <Table.Th ta="right">Samples</Table.Th>
              <Table.Th>Hand</Table.Th>
              <Table.Th>File</Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {rows.slice(offset, offset + limit).map(({ reason, start, end, samples, side, recording }, index) => (
              <Table.Tr key={index}>
                <Table.Td>{REASONS[reason]}</Table.Td>
                <Table.Td>
                  <MomentLink start={Math.max(start - CONTEXT, 0)} end={end + CONTEXT}>
                    {formatClock(start, 1)}
                  </MomentLink>
                </Table.Td>
                <Table.Td ta="right">{formatDuration(end - start)}</Table.Td>
                <Table.Td ta="right">{samples ? samples.toLocaleString() : "–"}</Table.Td>
                <Table.Td>{side ? formatSide(side) : "All"}</Table.Td>
                <Table.Td>{nameOf(recording)}</Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Table.ScrollContainer>
      <Pager hasNext={rows.length > offset + limit} />
    </>
  );
}
