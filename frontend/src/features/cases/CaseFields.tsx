import { MultiSelect, type MultiSelectProps, Select, SimpleGrid, TextInput } from "@mantine/core";
import type { UseFormReturnType } from "@mantine/form";
import { asOptions, usePeople, useProcedures } from "@/lib/api/directory";
import type { Case } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";

export type CaseBasics = Pick<Case, "title" | "date" | "procedure" | "participants">;

/** Those whom the user may name: a trainee sees only themself, and whoever already takes part. */
export function useParticipantOptions(kase?: Case) {
  const { person } = useSession();
  const people = usePeople().data ?? [person];
  const present = kase?.participants.map((id, index) => ({ id, name: kase.participant_names[index] ?? "" })) ?? [];
  return asOptions([...people, ...present.filter(({ id }) => !people.some((other) => other.id === id))]);
}

export function ParticipantsInput({ kase, ...rest }: MultiSelectProps & { kase?: Case }) {
  const people = useParticipantOptions(kase);
  const styles = { inputField: { minWidth: 24 } };
  return <MultiSelect data={people} limit={100} searchable hidePickedOptions styles={styles} {...rest} />;
}

interface CaseFieldsProps {
  form: Pick<UseFormReturnType<CaseBasics>, "getInputProps">;
  kase?: Case;
}

/** The fields that a new case and an edited one share. */
export function CaseFields({ form, kase }: CaseFieldsProps) {
  const procedures = useProcedures().data;
  return (
    <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
      <Select
        label="Procedure"
        placeholder={procedures?.length === 0 ? "None yet: an admin adds them" : "Decide later"}
        data={asOptions(procedures)}
        clearable
        allowDeselect={false}
        {...form.getInputProps("procedure")}
      />
      <ParticipantsInput
        label={kase ? "Participants" : "Who operated"}
        kase={kase}
        {...form.getInputProps("participants")}
      />
      <TextInput
        label="Title"
        placeholder="Optional; never a patient’s name"
        maxLength={200}
        {...form.getInputProps("title")}
      />
      <TextInput label="Date" type="date" max="9999-12-31" required {...form.getInputProps("date")} />
    </SimpleGrid>
  );
}
