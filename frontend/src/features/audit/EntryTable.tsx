import { Anchor, Badge, Group, Table, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Entry } from "@/lib/api/schema";
import { changedQuery } from "@/lib/url-state";
import { describe, OUTCOMES } from "./words";

const day = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const time = new Intl.DateTimeFormat(undefined, { timeStyle: "medium" });

export function EntryTable({ entries }: { entries: Entry[] }) {
  return (
    <Table horizontalSpacing="sm" verticalSpacing={5} aria-label="Entries" style={{ overflowWrap: "anywhere" }}>
      <Table.Thead>
        <Table.Tr>
          <Table.Th py={9}>When</Table.Th>
          <Table.Th>Who</Table.Th>
          <Table.Th>What</Table.Th>
          <Table.Th visibleFrom="sm">Case</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {entries.map((entry) => (
          <EntryRow key={entry.number} entry={entry} />
        ))}
      </Table.Tbody>
    </Table>
  );
}

function EntryRow({ entry }: { entry: Entry }) {
  const { member, username, token, address, subject, outcome } = entry;
  const at = new Date(entry.at);
  const ofCase = entry.case && <Only by="find" value={entry.case} named="Case" />;
  return (
    <Table.Tr style={{ verticalAlign: "top" }}>
      <Table.Td style={{ whiteSpace: "nowrap" }}>
        {time.format(at)}
        <Small>{day.format(at)}</Small>
      </Table.Td>
      <Table.Td miw={100}>
        {member ? <Only by="member" value={member} label={username} /> : username || "Not signed in"}
        <Small>
          {address ? <Only by="find" value={address} label={address} /> : "Command line"}
          {token && <Only by="token" value={token} named="Token" />}
        </Small>
      </Table.Td>
      <Table.Td>
        <Group gap="0 8px">
          {[describe(entry), entry.detail].filter(Boolean).join(": ")}
          {outcome !== "done" && <Badge color={outcome === "refused" ? "red" : "gray"}>{OUTCOMES[outcome]}</Badge>}
        </Group>
        <Small>
          {subject && subject !== entry.case && <Only by="find" value={subject} named="Id" />}
          <Text span inherit visibleFrom="sm">
            {entry.via}
          </Text>
          <Text span inherit hiddenFrom="sm">
            {ofCase}
          </Text>
        </Small>
      </Table.Td>
      <Table.Td visibleFrom="sm" style={{ whiteSpace: "nowrap" }}>
        {entry.case && (
          <>
            <Only by="find" value={entry.case} label={entry.case.slice(0, 8)} />
            <Small>
              <Anchor component={Link} to={`/cases/${entry.case}`} inherit>
                Open
              </Anchor>
            </Small>
          </>
        )}
      </Table.Td>
    </Table.Tr>
  );
}

function Small({ children }: { children: ReactNode }) {
  return (
    <Group gap="0 10px" fz="xs" c="dimmed">
      {children}
    </Group>
  );
}

/** A link to the entries that share a value. An id is shown by its first characters. */
function Only({ by, value, label, named }: { by: string; value: string; label?: string; named?: string }) {
  return (
    <Anchor component={Link} to={changedQuery({ [by]: value, page: null })} title="Show only these" inherit c="inherit">
      {label ?? `${named} ${value.slice(0, 8)}`}
    </Anchor>
  );
}
