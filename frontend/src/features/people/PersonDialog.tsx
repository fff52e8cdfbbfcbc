import { Checkbox, NativeSelect, PasswordInput, SimpleGrid, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useRef } from "react";
import { Dialog } from "@/components/Dialog";
import { Form } from "@/components/Form";
import { HANDS } from "@/lib/api/directory";
import { queryClient } from "@/lib/api/query-client";
import type { Member, Person } from "@/lib/api/schema";
import { capitalize } from "@/lib/format";
import { saveLogin, savePerson } from "./api";

const ROLES: Record<Member["role"], string> = {
  trainee: "Sees their own cases and the reference cases.",
  faculty: "Sees every case, chooses references and trains models.",
  admin: "Does all that faculty do, and manages people and procedures.",
};

interface PersonDialogProps {
  person?: Person;
  member?: Member;
  onClose: () => void;
}

export function PersonDialog({ person, member, onClose }: PersonDialogProps) {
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
    if (member || login.is_active) await saveLogin(member, { ...login, person: personId.current });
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
            <PasswordInput
              label={member ? "New password" : "Password"}
              placeholder={member && "Unchanged"}
              autoComplete="new-password"
              required={!member}

              {...form.getInputProps("password")}
            />
            <TextInput
              type="email"
              label="Email address (optional)"
              autoComplete="off"
              {...form.getInputProps("email")}
            />
            <NativeSelect
              label="Role"
              description={ROLES[form.values.role]}
              inputWrapperOrder={["label", "input", "description", "error"]}
              data={Object.keys(ROLES).map((value) => ({ value, label: capitalize(value) }))}
              {...form.getInputProps("role")}
            />
          </>
        )}
      </Form>
    </Dialog>
  );
}
