import { Checkbox, Select, TagsInput, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { Dialog } from "@/components/Dialog";
import { Form } from "@/components/Form";
import { asOptions, useProcedures } from "@/lib/api/directory";
import { formatCount } from "@/lib/format";
import { editCases } from "./api";
import { ParticipantsInput } from "./CaseFields";

const MAX_CASES = 1000; // the API's limit for one request

interface EditCasesProps {
  ids: string[];
  onSaved: (edited: number) => void;
  onClose: () => void;
}

export function EditCases({ ids, onSaved, onClose }: EditCasesProps) {
  const procedures = useProcedures().data;
  const form = useForm({
    initialValues: {
      procedure: null as string | null,
      participants: [] as string[],
      date: "",
      tags: [] as string[],
      replacesTags: false,
    },
  });
  const chosen = procedures?.find(({ id }) => id === form.values.procedure);

  async function save({ procedure, participants, date, tags, replacesTags }: typeof form.values) {
    const changes = {
      ...(procedure && { procedure }),
      ...(participants.length > 0 && { participants }),
      ...(date && { date }),
      ...(replacesTags ? { tags } : tags.length > 0 && { add_tags: tags }),
    };
    if (Object.keys(changes).length === 0) throw new Error("Fill in what should change.");
    if (ids.length > MAX_CASES) throw new Error(`Up to ${MAX_CASES} cases can change at once. Narrow the filters.`);
    return (await editCases({ cases: ids, ...changes })).edited;
  }

  const count = formatCount(ids.length, "case");
  return (
    <Dialog onClose={onClose} title={`Edit ${count}`}>
      <Form form={form} save={save} onSaved={onSaved} onCancel={onClose} submitLabel={`Change ${count}`}>
        <Text size="sm" c="dimmed">
          What you leave empty stays as each case has it.
        </Text>
        <Select
          label="Procedure"
          placeholder={procedures?.length === 0 ? "None yet: an admin adds them" : undefined}
          description={chosen?.involves_patient === false && "It has no patient, so all faculty can watch the footage."}
          inputWrapperOrder={["label", "input", "description", "error"]}
          data={asOptions(procedures)}
          clearable
          {...form.getInputProps("procedure")}
        />
        <ParticipantsInput
          label="Participants"
          description="In place of each case’s own. They can watch its footage."
          {...form.getInputProps("participants")}
        />
        <TextInput label="Date" type="date" max="9999-12-31" {...form.getInputProps("date")} />
        <TagsInput label="Tags to add" placeholder="Type, then Enter" {...form.getInputProps("tags")} />
        <Checkbox label="Remove their other tags" {...form.getInputProps("replacesTags", { type: "checkbox" })} />
      </Form>
    </Dialog>
  );
}
