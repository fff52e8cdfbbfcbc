import { Anchor, Badge, Button, Group, Menu, Paper, Table, Text } from "@mantine/core";
import { IconKey, IconPencil, IconPlus, IconTrash } from "@tabler/icons-react";
import { useState } from "react";
import { Link } from "react-router";
import { Confirmation } from "@/components/Confirmation";
import { Dialog } from "@/components/Dialog";
import { IconButton } from "@/components/IconButton";
import { Loaded } from "@/components/Loaded";
import { Page } from "@/components/Page";
import { Tokens } from "@/components/Tokens";
import { usePeople } from "@/lib/api/directory";
import type { Member, Person } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { capitalize } from "@/lib/format";
import { deletePerson, resetSecondFactor, useMembers } from "./api";
import { LinkDialog } from "./LinkDialog";
import { PersonDialog } from "./PersonDialog";

export function People() {
  const people = usePeople();
  const members = useMembers();
  const [isAdding, setAdding] = useState(false);
  const [invited, invite] = useState<Member>();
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
            <Loaded query={members}>
              {(logins) => <PeopleTable people={everyone} members={logins} onInvite={invite} />}
            </Loaded>
          )}
        </Loaded>
      </Paper>
      {isAdding && <PersonDialog onClose={() => setAdding(false)} onInvite={invite} />}
      {invited && !isAdding && <LinkDialog member={invited} onClose={() => invite(undefined)} />}
    </Page>
  );
}

type Invite = (member: Member) => void;

function describeAccess({ has_joined, has_second_factor, link_expires_at }: Member): string {
  if (has_joined) return has_second_factor ? "With a second factor" : "Joined";
  if (!link_expires_at) return "Not invited yet";
  return new Date(link_expires_at) > new Date() ? "Invited" : "Invitation expired";
}

function PeopleTable({ people, members, onInvite }: { people: Person[]; members: Member[]; onInvite: Invite }) {
  const logins = new Map(members.map((member) => [member.person, member]));
  return (
    <Table horizontalSpacing="md" verticalSpacing={6} aria-label="People">
      <Table.Thead>
        <Table.Tr>
          <Table.Th py={9}>Name</Table.Th>
          <Table.Th visibleFrom="sm">Dominant hand</Table.Th>
          <Table.Th visibleFrom="sm">User name</Table.Th>
          <Table.Th>Role</Table.Th>
          <Table.Th visibleFrom="sm">Sign-in</Table.Th>
          <Table.Td />
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {people.map((person) => (
          <PersonRow key={person.id} person={person} member={logins.get(person.id)} onInvite={onInvite} />
        ))}
      </Table.Tbody>
    </Table>
  );
}

function PersonRow({ person, member, onInvite }: { person: Person; member: Member | undefined; onInvite: Invite }) {
  const { id } = useSession();
  const [dialog, setDialog] = useState<"edit" | "delete" | "tokens" | "factor" | null>(null);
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
      <Table.Td visibleFrom="sm">{member?.is_active ? describeAccess(member) : "–"}</Table.Td>
      <Table.Td>
        <Group gap={2} justify="flex-end" wrap="nowrap">
          {member?.is_active && member.id !== id && (
            <Menu position="bottom-end">
              <Menu.Target>
                <IconButton label={`Access of ${person.name}`} icon={IconKey} />
              </Menu.Target>
              <Menu.Dropdown>
                <Menu.Item onClick={() => onInvite(member)}>
                  {member.has_joined ? "Let them back in" : "Invite"}
                </Menu.Item>
                {member.has_second_factor && (
                  <Menu.Item onClick={() => setDialog("factor")}>Reset their second factor</Menu.Item>
                )}
                <Menu.Item onClick={() => setDialog("tokens")}>See their tokens</Menu.Item>
              </Menu.Dropdown>
            </Menu>
          )}
          {!member && (
            <IconButton label={`Delete ${person.name}`} icon={IconTrash} onClick={() => setDialog("delete")} />
          )}
          <IconButton label={`Edit ${person.name}`} icon={IconPencil} onClick={() => setDialog("edit")} />
        </Group>
        {dialog === "edit" && <PersonDialog person={person} member={member} onClose={close} onInvite={onInvite} />}
        {dialog === "tokens" && member && (
          <Dialog title={`Tokens of ${person.name}`} onClose={close}>
            <Tokens member={member.id} canMake={false} />
          </Dialog>
        )}
        {dialog === "factor" && member && (
          <Confirmation
            title={`Reset the second factor of ${person.name}?`}
            verb="Reset"
            action={() => resetSecondFactor(member.id)}
            onClose={close}
          >
            Make sure that it is really they who ask. They are signed out, and their app and recovery codes stop
            working.
          </Confirmation>
        )}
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
