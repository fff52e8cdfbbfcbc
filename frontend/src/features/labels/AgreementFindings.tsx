import { Box, Group, Table, Text } from "@mantine/core";
import { LabelName } from "@/components/LabelName";
import { MomentLink } from "@/components/MomentLink";
import { Pager, usePaging } from "@/components/Pager";
import { Section } from "@/components/Section";
import type { TimelineAgreement, Track } from "@/lib/api/schema";
import { formatClock, formatCount, formatDuration } from "@/lib/format";

interface FindingsProps {
  agreement: TimelineAgreement;
  track: Track;
}

/** Cut, so that only complete agreement is 100%. */
const formatShare = (share: number) => `${Math.floor(share * 1000 + 1e-6) / 10}%`;

function Name({ label, track }: { label: string | null; track: Track }) {
  const colour = track.labels.find(({ name }) => name === label)?.colour;
  return label === null ? <span>No activity</span> : <LabelName name={label} colour={colour} />;
}

export function AgreementSummary({ agreement: { agreed_share, kappa, duration } }: Pick<FindingsProps, "agreement">) {
  const figures = [
    ["Time agreed", agreed_share === null ? "–" : formatShare(agreed_share)],
    ["Cohen’s kappa", kappa?.toFixed(2) ?? "–"],
  ];
  return (
    <Section title="How far they agree">
      <Group component="dl" gap={32} my={6}>
        {figures.map(([name, value]) => (
          <div key={name}>
            <Text component="dt" size="xs" c="dimmed">
              {name}
            </Text>
            <Text component="dd" fz={24} fw={600} lh={1.2}>
              {value}
            </Text>
          </div>
        ))}
      </Group>
      <Text size="xs" c="dimmed">
        Over all {formatDuration(duration)}, with “no activity” as one more label.{" "}
        {kappa === null ? "Kappa needs more than one label." : "Kappa is 1 for the same timeline, and 0 for chance."}
      </Text>
    </Section>
  );
}

export function Differences({ agreement: { differences }, track }: FindingsProps) {
  const { offset, limit } = usePaging();
  return (
    <Section title="Where they differ">
      <Text size="xs" c="dimmed">
        {differences.length > 0
          ? `${formatCount(differences.length, "stretch", "stretches")}, the longest first`
          : "Nowhere: each moment has the same label in both."}
      </Text>
      <Box component="ol" className="rows" m={0} p={0} fz="xs" style={{ listStyle: "none" }}>
        {differences.slice(offset, offset + limit).map(({ start, end, first, second }) => (
          <Group component="li" key={start} py={6} gap="xs" wrap="nowrap" align="flex-start">
            <Box w={84} flex="none">
              <MomentLink start={start} end={end}>
                {formatClock(start, 1)}
              </MomentLink>
              <Text inherit c="dimmed">
                {end - start < 0.1 ? "Under 0.1 s" : formatDuration(end - start)}
              </Text>
            </Box>
            <Box miw={0} style={{ overflowWrap: "anywhere" }}>
              {[first, second].map((label, index) => (
                <div key={index}>
                  <Text span inherit c="dimmed" display="inline-block" w={16}>
                    {"AB"[index]}
                  </Text>
                  <Name label={label} track={track} />
                </div>
              ))}
            </Box>
          </Group>
        ))}
      </Box>
      <Pager hasNext={differences.length > offset + limit} />
    </Section>
  );
}

export function AgreementByLabel({ agreement: { labels }, track }: FindingsProps) {
  const rows = labels.map((one) => ({ ...one, share: one.both / (one.first + one.second - one.both) }));
  return (
    <Section title="By label">
      <Text size="xs" c="dimmed">
        Agreed is a label’s time in both, as a share of its time in either. The least agreed comes first.
      </Text>
      <Table fz="xs" horizontalSpacing={4} aria-label="Agreement by label">
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Label</Table.Th>
            {["In A", "In B", "In both", "Agreed"].map((name) => (
              <Table.Th key={name} ta="right">
                {name}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows
            .sort((one, other) => one.share - other.share)
            .map(({ label, first, second, both, share }) => (
              <Table.Tr key={label ?? ""}>
                <Table.Td style={{ overflowWrap: "anywhere" }}>
                  <Name label={label} track={track} />
                </Table.Td>
                {[...[first, second, both].map(formatDuration), formatShare(share)].map((text, column) => (
                  <Table.Td key={column} ta="right">
                    {text}
                  </Table.Td>
                ))}
              </Table.Tr>
            ))}
        </Table.Tbody>
      </Table>
    </Section>
  );
}
