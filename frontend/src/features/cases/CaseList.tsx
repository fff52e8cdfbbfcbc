import { Badge, Button, Checkbox, Group, Paper, Table, Text } from "@mantine/core";
import { IconSearch, IconUpload } from "@tabler/icons-react";
import { Link } from "react-router";
import { Loaded } from "@/components/Loaded";
import { ReferenceMark, RoomMark, SimulatedMark } from "@/components/Marks";
import { Notice } from "@/components/Notice";
import { Pager, usePaging } from "@/components/Pager";
import type { Case } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { formatClock, formatDate } from "@/lib/format";
import { titleOf, useCases } from "./api";
import { useCaseFilters } from "./CaseFilters";
import classes from "./CaseList.module.css";
import { CaseStatus } from "./CaseStatus";
import { type Selection, useSelection } from "./selection";
import { SelectionBar } from "./SelectionBar";

export function CaseList() {
  const { query, isFiltered, clear } = useCaseFilters();
  const paging = usePaging();
  const cases = useCases({ ...query, ...paging });
  const selection = useSelection(JSON.stringify(query));
  const { isStaff } = useSession();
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
          {({ results }) =>
            results.length > 0 ? (
              <CaseTable
                cases={results}
                selection={isStaff ? selection : undefined}
                isStale={cases.isPlaceholderData}
              />
            ) : (
              empty
            )
          }
        </Loaded>
      </Paper>
      <Pager hasNext={Boolean(cases.data?.next)} />
      {selection.ids.size > 0 && <SelectionBar selection={selection} filters={query} />}
    </>
  );
}

interface CaseTableProps {
  cases: Case[];
  selection: Selection | undefined;
  /** These are still the cases of the filters before, which must not be selected under the new ones. */
  isStale: boolean;
}

function CaseTable({ cases, selection, isStale }: CaseTableProps) {
  const ids = cases.map(({ id }) => id);
  const chosen = ids.filter((id) => selection?.ids.has(id)).length;
  return (
    <Table highlightOnHover horizontalSpacing="md" verticalSpacing={9} aria-label="Cases">
      <Table.Thead visibleFrom="sm">
        <Table.Tr>
          {selection && (
            <Table.Th className={classes.choice}>
              <Checkbox
                size="xs"
                aria-label="Select this page"
                checked={chosen === ids.length}
                indeterminate={chosen > 0 && chosen < ids.length}
                disabled={isStale}
                onChange={() => selection.mark(ids, chosen < ids.length)}
              />
            </Table.Th>
          )}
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
          <Table.Tr key={kase.id} className={classes.row} data-selected={selection?.ids.has(kase.id) || undefined}>
            {selection && (
              <Table.Td className={classes.choice}>
                <label className={classes.target}>
                  <Checkbox
                    size="xs"
                    aria-label={`Select ${titleOf(kase)}`}
                    checked={selection.ids.has(kase.id)}
                    disabled={isStale}
                    onChange={({ nativeEvent }) =>
                      selection.toggle(kase.id, (nativeEvent as MouseEvent).shiftKey ? ids : [])
                    }
                  />
                </label>
              </Table.Td>
            )}
            <CaseCells kase={kase} />
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

function CaseCells({ kase }: { kase: Case }) {
  const who = kase.participant_names.join(", ");
  const length = kase.duration || kase.room_duration;
  return (
    <>
      <Table.Td>
        <Group gap="2px 8px">
          <Link to={`/cases/${kase.id}`} className={classes.title}>
            {titleOf(kase)}
          </Link>
          {kase.simulated && <SimulatedMark />}
          {kase.is_reference && <ReferenceMark />}
          {kase.room_name && <RoomMark name={kase.room_name} />}
          {kase.tags.map((tag) => (
            <Badge key={tag} color="gray" fw={500} visibleFrom="lg">
              {tag}
            </Badge>
          ))}
        </Group>
        {kase.filename && !(kase.procedure && who) && (
          <Text size="xs" c="dimmed" className={classes.filename}>
            {kase.filename}
          </Text>
        )}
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
        {length ? formatClock(length) : "–"}
      </Table.Td>
      <Table.Td visibleFrom="sm" className={classes.short}>
        <CaseStatus status={kase.status} />
      </Table.Td>
    </>
  );
}
