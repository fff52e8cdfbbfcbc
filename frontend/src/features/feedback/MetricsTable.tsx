import { Group, NativeSelect, Table, Text } from "@mantine/core";
import { IconRuler2 } from "@tabler/icons-react";
import { Fragment } from "react";
import { LabelName } from "@/components/LabelName";
import { MomentLink } from "@/components/MomentLink";
import { Notice } from "@/components/Notice";
import { Pager, usePaging } from "@/components/Pager";
import type { Feedback, Metrics, Track } from "@/lib/api/schema";
import { capitalize, formatPercent, formatSide } from "@/lib/format";
import { useUrlState } from "@/lib/url-state";
import { useShownFeedback } from "./api";
import { cellOf, columnsFor, headingOf } from "./columns";
import classes from "./MetricsTable.module.css";

type Columns = ReturnType<typeof columnsFor>;

interface MetricsTableProps {
  feedback: Feedback;
  tracks: Track[];
}

export function MetricsTable({ feedback, tracks }: MetricsTableProps) {
  const shown = useShownFeedback(feedback);
  const [query, change] = useUrlState();
  const { offset, limit } = usePaging();
  if (!shown) {
    return (
      <Notice icon={IconRuler2} title="No metrics">
        {feedback.notice ?? "They appear here when the analysis has finished."}
      </Notice>
    );
  }

  const { whole, occurrences, complete } = shown.performance;
  const columns = columnsFor(whole);
  const labels = [...new Set(occurrences.map(({ label }) => label))];
  const fitting = tracks.filter((track) => labels.every((name) => track.labels.some((one) => one.name === name)));
  const track = fitting.find(({ kind }) => kind === "maneuver") ?? fitting[0];
  const noun = track?.kind === "phase" ? "phase" : "maneuver";
  const colours = new Map(track?.labels.map(({ name, colour }) => [name, colour]));
  const label = labels.find((candidate) => candidate === query.get("maneuver"));
  const rows = occurrences.filter((occurrence) => !label || occurrence.label === label);
  const gaps = Object.entries(whole.hands).filter(([, hand]) => hand.tracked_share < 0.995);
  return (
    <>
      <Group px="md" py="xs" justify="space-between" gap="xs">
        <Text size="sm" c="dimmed">
          {shown.person?.name ?? "Everyone together"}
          {shown.person?.dominant_hand && `, ${shown.person.dominant_hand}-handed`}
          {gaps.map(
            ([side, hand]) => ` · ${formatSide(side)} recorded ${formatPercent(hand.tracked_share)} of the time`,
          )}
        </Text>
        {labels.length > 1 && (
          <NativeSelect
            aria-label={capitalize(noun)}
            size="xs"
            data={[
              { value: "", label: `All ${noun}s` },
              ...labels.map((value) => ({ value, label: capitalize(value) })),
            ]}
            value={label ?? ""}
            onChange={(event) => change({ maneuver: event.target.value, page: null })}
          />
        )}
      </Group>
      <Table.ScrollContainer minWidth={0} type="native" tabIndex={0}>
        <Table className={classes.table} aria-label="Metrics">
          <Head noun={noun} {...columns} />
          <Table.Tbody>
            <Table.Tr className={classes.whole}>
              <th scope="row" className={classes.name}>
                {complete ? "Whole case" : "All of their time"}
              </th>
              <td />
              <Cells metrics={whole} {...columns} />
            </Table.Tr>
            {rows.slice(offset, offset + limit).map((occurrence) => (
              <Table.Tr key={occurrence.start}>
                <th scope="row" className={classes.name}>
                  <LabelName name={occurrence.label} colour={colours.get(occurrence.label)} />
                  {!occurrence.complete && " (in part)"}
                </th>
                <td>
                  <MomentLink start={occurrence.start} end={occurrence.end} />
                </td>
                <Cells metrics={occurrence.metrics} {...columns} />
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Table.ScrollContainer>
      <Pager hasNext={rows.length > offset + limit} />
      <Glossary {...columns} />
    </>
  );
}

function Head({ noun, sides, byHand, joint }: Columns & { noun: string }) {
  return (
    <Table.Thead>
      <tr>
        <th rowSpan={2} className={classes.name}>
          {capitalize(noun)}
        </th>
        <th rowSpan={2}>Start</th>
        <th rowSpan={2}>Time (s)</th>
        {byHand.map((column) => (
          <th key={column.name} colSpan={sides.length} className={classes.first} title={column.meaning}>
            {headingOf(column)}
          </th>
        ))}
        {joint.map((column) => (
          <th
            key={column.name}
            rowSpan={2}
            className={classes.first}
            title={column.meaning}
            style={{ whiteSpace: "normal" }}
          >
            {column.name}
          </th>
        ))}
      </tr>
      <Table.Tr>
        {byHand.flatMap(({ name }) =>
          sides.map((side, index) => (
            <th key={name + side} className={index === 0 ? classes.first : undefined} abbr={formatSide(side)}>
              {side !== "single" && formatSide(side)[0]}
            </th>
          )),
        )}
      </Table.Tr>
    </Table.Thead>
  );
}

function Cells({ metrics, sides, byHand, joint }: Columns & { metrics: Metrics }) {
  return (
    <>
      <td>{metrics.duration_s.toFixed(1)}</td>
      {byHand.flatMap((column) =>
        sides.map((side, index) => (
          <td key={column.name + side} className={index === 0 ? classes.first : undefined}>
            {cellOf(column, metrics.hands[side])}
          </td>
        )),
      )}
      {joint.map((column) => (
        <td key={column.name} className={classes.first}>
          {cellOf(column, metrics)}
        </td>
      ))}
    </>
  );
}

function Glossary({ byHand, joint }: Columns) {
  const columns = [...byHand, ...joint];
  if (columns.length === 0) return null;
  return (
    <details className={classes.glossary}>
      <summary>What the columns mean</summary>
      <dl>
        {columns.map(({ name, meaning }) => (
          <Fragment key={name}>
            <dt>{name}</dt>
            <dd>{meaning}</dd>
          </Fragment>
        ))}
      </dl>
    </details>
  );
}
