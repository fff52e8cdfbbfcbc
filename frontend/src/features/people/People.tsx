import { Anchor, Badge, Button, Group, Paper, Table, Text } from "@mantine/core";
import { IconPencil, IconPlus, IconTrash } from "@tabler/icons-react";
import { useState } from "react";
import { Link } from "react-router";
import { Confirmation } from "@/components/Confirmation";
import { IconButton } from "@/components/IconButton";
import { Loaded } from "@/components/Loaded";
import { Page } from "@/components/Page";
import { usePeople } from "@/lib/api/directory";
import type { Member, Person } from "@/lib/api/schema";
import { capitalize } from "@/lib/format";
import { deletePerson, useMembers } from "./api";
import { PersonDialog } from "./PersonDialog";

export function People() {
  const people = usePeople();
  const members = useMembers();
  const [isAdding, setAdding] = useState(false);
  const add = (
    <Button leftSection={<IconPlus size={16} />} onClick={() => setAdding(true)}>
      Add a person
    </Button>
  );
  return (
    <Page title="People" summary="Everyone who operates or teaches, and their logins." actions={add}>
      <Paper withBorder>
        <Loaded query={people}>
          {(everyone) => (
            <Loaded query={members}>{(logins) => <PeopleTable people={everyone} members={logins} />}</Loaded>
          )}
        </Loaded>
      </Paper>
      {isAdding && <PersonDialog onClose={() => setAdding(false)} />}
    </Page>
  );
}

function PeopleTable({ people, members }: { people: Person[]; members: Member[] }) {
  const logins = new Map(members.map((member) => [member.person, member]));
  return (
    <Table horizontalSpacing="md" verticalSpacing={6} aria-label="People">
      <Table.Thead>
        <Table.Tr>
          <Table.Th py={9}>Name</Table.Th>
          <Table.Th visibleFrom="sm">Dominant hand</Table.Th>
          <Table.Th visibleFrom="sm">User name</Table.Th>
          <Table.Th>Role</Table.Th>
          <Table.Td />
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {people.map((person) => (
          <PersonRow key={person.id} person={person} member={logins.get(person.id)} />
        ))}
      </Table.Tbody>
    </Table>
  );
}

function PersonRow({ person, member }: { person: Person; member: Member | undefined }) {
  const [dialog, setDialog] = useState<"edit" | "delete" | null>(null);
  const close = () => setDialog(null);
  return (
    <Table.Tr>
      <Table.Td>
        <Anchor
          component={Link}
          to={`/?participant=${person.id}`}
          title="Show their cases"
          inherit
          c="inherit"
          fw={550}
        >
          {person.name}
        </Anchor>
      </Table.Td>
      <Table.Td visibleFrom="sm">{capitalize(person.dominant_hand) || "–"}</Table.Td>
      <Table.Td visibleFrom="sm">{member?.username ?? "–"}</Table.Td>
      <Table.Td>
        {!member && (
          <Text span inherit c="dimmed">
            No login
          </Text>
        )}
        {member && (member.is_active ? capitalize(member.role) : <Badge color="gray">Sign-in off</Badge>)}
      </Table.Td>
      <Table.Td>
        <Group gap={2} justify="flex-end" wrap="nowrap">
          {!member && (
            <IconButton label={`Delete ${person.name}`} icon={IconTrash} onClick={() => setDialog("delete")} />
          )}
          <IconButton label={`Edit ${person.name}`} icon={IconPencil} onClick={() => setDialog("edit")} />
        </Group>
        {dialog === "edit" && <PersonDialog person={person} member={member} onClose={close} />}
        {dialog === "delete" && (
          <Confirmation
            title={`Delete ${person.name}?`}
            verb="Delete"
            action={() => deletePerson(person.id)}
            onClose={close}
          >
            Only a person with no cases and no ratings can be deleted.
          </Confirmation>
        )}
      </Table.Td>
    </Table.Tr>
  );
}
