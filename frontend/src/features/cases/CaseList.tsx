import { Badge, Button, Group, Paper, Table, Text } from "@mantine/core";
import { IconSearch, IconUpload } from "@tabler/icons-react";
import { Link } from "react-router";
import { Loaded } from "@/components/Loaded";
import { ReferenceMark, SimulatedMark } from "@/components/Marks";
import { Notice } from "@/components/Notice";
import { Pager, usePaging } from "@/components/Pager";
import type { Case } from "@/lib/api/schema";
import { formatClock, formatDate } from "@/lib/format";
import { titleOf, useCases } from "./api";
import { useCaseFilters } from "./CaseFilters";
import classes from "./CaseList.module.css";
import { CaseStatus } from "./CaseStatus";

export function CaseList() {
  const { values, isFiltered, clear } = useCaseFilters();
  const paging = usePaging();
  const cases = useCases({ ...values, ...paging, is_reference: values.is_reference === "true" || undefined });
  const empty =
    isFiltered || paging.offset > 0 ? (
      <Notice
        icon={IconSearch}
        title="No case matches"
        action={
          <Button variant="default" onClick={clear}>
            Show all cases
          </Button>
        }
      >
        Try other words, or fewer filters.
      </Notice>
    ) : (
      <Notice
        icon={IconUpload}
        title="No cases yet"
        action={
          <Button component={Link} to="/cases/new">
            Upload a recording
          </Button>
        }
      >
        Upload video or robot kinematics to get a timeline and see what to work on. You can also drop the files on this
        page.
      </Notice>
    );
  return (
    <>
      <Paper withBorder style={{ overflow: "hidden" }}>
        <Loaded query={cases} lines={8}>
          {({ results }) => (results.length > 0 ? <CaseTable cases={results} /> : empty)}
        </Loaded>
      </Paper>
      <Pager hasNext={Boolean(cases.data?.next)} />
    </>
  );
}

function CaseTable({ cases }: { cases: Case[] }) {
  return (
    <Table highlightOnHover horizontalSpacing="md" verticalSpacing={9} aria-label="Cases">
      <Table.Thead visibleFrom="sm">
        <Table.Tr>
          <Table.Th>Case</Table.Th>
          <Table.Th miw={170}>Who</Table.Th>
          <Table.Th visibleFrom="md">Procedure</Table.Th>
          <Table.Th>Date</Table.Th>
          <Table.Th ta="right">Length</Table.Th>
          <Table.Th>Status</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {cases.map((kase) => (
          <CaseRow key={kase.id} kase={kase} />
        ))}
      </Table.Tbody>
    </Table>
  );
}

function CaseRow({ kase }: { kase: Case }) {
  const who = kase.participant_names.join(", ");
  return (
    <Table.Tr className={classes.row}>
      <Table.Td>
        <Group gap="2px 8px">
          <Link to={`/cases/${kase.id}`} className={classes.title}>
            {titleOf(kase)}
          </Link>
          {kase.simulated && <SimulatedMark />}
          {kase.is_reference && <ReferenceMark />}
          {kase.tags.map((tag) => (
            <Badge key={tag} color="gray" fw={500} visibleFrom="lg">
              {tag}
            </Badge>
          ))}
        </Group>
        <Text size="xs" c="dimmed" hiddenFrom="sm" component="div" mt={2}>
          {[who, formatDate(kase.date)].filter(Boolean).join(" · ")} · <CaseStatus status={kase.status} />
        </Text>
      </Table.Td>
      <Table.Td visibleFrom="sm">{who || "–"}</Table.Td>
      <Table.Td visibleFrom="md">{kase.procedure_name ?? "–"}</Table.Td>
      <Table.Td visibleFrom="sm" className={classes.short}>
        {formatDate(kase.date)}
      </Table.Td>
      <Table.Td visibleFrom="sm" ta="right">
        {kase.duration ? formatClock(kase.duration) : "–"}
      </Table.Td>
      <Table.Td visibleFrom="sm" className={classes.short}>
        <CaseStatus status={kase.status} />
      </Table.Td>
    </Table.Tr>
  );
}
