import { Checkbox, NativeSelect, PasswordInput, SimpleGrid, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useRef } from "react";
import { Dialog } from "@/components/Dialog";
import { Form } from "@/components/Form";
import { HANDS } from "@/lib/api/directory";
import { queryClient } from "@/lib/api/query-client";
import type { Member, Person } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { saveLogin, savePerson } from "./api";
import { RoleSelect } from "./RoleSelect";

interface PersonDialogProps {
  person?: Person;
  member?: Member;
  onClose: () => void;
  /** A new login has no password, and so needs an invitation. */
  onInvite: (member: Member) => void;
}

export function PersonDialog({ person, member, onClose, onInvite }: PersonDialogProps) {
  const { id, uses_password } = useSession();
  const isOwn = member?.id === id;
  // Where the login is refused, the next try must not make the person again.
  const personId = useRef(person?.id);
  const form = useForm({
    initialValues: {
      name: person?.name ?? "",
      dominant_hand: person?.dominant_hand ?? "",
      is_active: member?.is_active ?? false,
      username: member?.username ?? "",
      role: member?.role ?? "trainee",
      email: member?.email ?? "",
      password: "",
    },
  });

  async function save({ name, dominant_hand, ...login }: typeof form.values) {
    personId.current = (await savePerson(personId.current, { name, dominant_hand })).id;
    void queryClient.invalidateQueries({ queryKey: ["people"] });
    if (!member && !login.is_active) return;
    const saved = await saveLogin(member, { ...login, person: personId.current });
    if (!member && !saved.has_joined) onInvite(saved);
  }

  return (
    <Dialog onClose={onClose} title={person ? `Edit ${person.name}` : "Add a person"}>
      <Form form={form} save={save} onSaved={onClose} onCancel={onClose}>
        <SimpleGrid cols={2} spacing="sm">
          <TextInput label="Name" required data-autofocus {...form.getInputProps("name")} />
          <NativeSelect label="Dominant hand" data={HANDS} {...form.getInputProps("dominant_hand")} />
        </SimpleGrid>
        <Checkbox
          label="Can sign in"
          description={
            member
              ? "Turning this off ends their sessions and tokens."
              : "A person can take part in cases without a login."
          }
          my={4}
          {...form.getInputProps("is_active", { type: "checkbox" })}
        />
        {form.values.is_active && (
          <>
            <TextInput
              label="User name"
              autoComplete="off"
              autoCapitalize="none"
              required
              {...form.getInputProps("username")}
            />
            {uses_password && !isOwn && (
              <PasswordInput
                label={member ? "New password" : "Password (optional)"}
                placeholder={member ? "Unchanged" : "Leave it empty to invite them"}
                autoComplete="new-password"
                {...form.getInputProps("password")}
              />
            )}
            <TextInput
              type="email"
              label="Email address (optional)"
              disabled={isOwn}
              description={isOwn ? "Change your own under Account." : "Whoever reads its mail can get into this login."}
              autoComplete="off"
              {...form.getInputProps("email")}
            />
            <RoleSelect {...form.getInputProps("role")} />
          </>
        )}
      </Form>
    </Dialog>
  );
}
