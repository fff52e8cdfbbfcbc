import { Button, Checkbox, Group, NativeSelect, ScrollArea, Stack, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { Dialog } from "@/components/Dialog";
import { Form } from "@/components/Form";
import { Loaded } from "@/components/Loaded";
import type { TremorCandidate, TremorGroup } from "@/lib/api/schema";
import { formatCount, formatDate } from "@/lib/format";
import { DEFAULT_ORDER, ORDERS } from "./Fitting";
import { createGroup, useCandidates } from "./model-api";

const MOST_CASES = 200;

interface GroupDialogProps {
  procedure: string;
  stream: string;
  onSaved: (group: TremorGroup) => void;
  onClose: () => void;
}

export function GroupDialog(props: GroupDialogProps) {
  const candidates = useCandidates({ procedure: props.procedure, stream: props.stream });
  return (
    <Dialog title="New generalised model" size="lg" onClose={props.onClose}>
      <Loaded query={candidates}>{(loaded) => <GroupForm {...props} candidates={loaded} />}</Loaded>
    </Dialog>
  );
}

function GroupForm({ stream, candidates, onSaved, onClose }: GroupDialogProps & { candidates: TremorCandidate[] }) {
  const idsOf = (cases: TremorCandidate[]) => cases.slice(0, MOST_CASES).map((one) => one.case);
  const holds = idsOf(candidates.filter(({ moving }) => !moving));
  const form = useForm({
    initialValues: { name: "", order: DEFAULT_ORDER, cases: holds },
    validate: { cases: (cases) => (cases.length < 2 ? "Choose at least two cases." : null) },
  });
  const shortcuts = Object.entries({ All: idsOf(candidates), "Only holds": holds, None: [] });
  return (
    <Form
      form={form}
      save={(values) => createGroup({ ...values, order: Number(values.order), stream })}
      onSaved={onSaved}
      onCancel={onClose}
      submitLabel={`Average ${formatCount(form.values.cases.length, "case")}`}
    >
      <Group gap="xs" align="start" wrap="nowrap">
        <TextInput label="Name" flex={1} maxLength={100} required autoFocus {...form.getInputProps("name")} />
        <NativeSelect label="Order" data={ORDERS} {...form.getInputProps("order")} />
      </Group>
      <Checkbox.Group
        label="Cases"
        description={`Those of this procedure with a named operator whose tremor is measured on “${stream}”.`}
        {...form.getInputProps("cases")}
      >
        <Group gap={6} my="xs">
          {shortcuts.map(([name, ids]) => (
            <Button
              key={name}
              size="compact-sm"
              fz="xs"
              variant="default"
              onClick={() => form.setFieldValue("cases", ids)}
            >
              {name}
            </Button>
          ))}
        </Group>
        <ScrollArea.Autosize mah="40dvh" type="auto">
          <Stack gap={8} p={4}>
            {candidates.map((one) => (
              <Checkbox key={one.case} value={one.case} label={<CandidateName {...one} />} />
            ))}
          </Stack>
        </ScrollArea.Autosize>
      </Checkbox.Group>
    </Form>
  );
}

function CandidateName({ people, title, date, condition, moving }: TremorCandidate) {
  const facts = [formatDate(date), title, !title.includes(condition) && condition, moving && "moving"];
  return (
    <>
      {people.join(", ")}{" "}
      <Text span inherit c="dimmed">
        {facts.filter(Boolean).join(" · ")}
      </Text>
    </>
  );
}
