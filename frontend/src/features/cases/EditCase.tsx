import { Button, Checkbox, Group, Input, NativeSelect, SimpleGrid, Stack, TagsInput, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { IconPlus, IconX } from "@tabler/icons-react";
import { Dialog } from "@/components/Dialog";
import { Form } from "@/components/Form";
import { IconButton } from "@/components/IconButton";
import { queryClient } from "@/lib/api/query-client";
import type { Case, OperatorRange } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { changeCase, fetchOperators, setOperators } from "./api";
import { CaseFields, useParticipantOptions } from "./CaseFields";
import { checkTime, parseRanges, rangesAsText } from "./operator-ranges";

interface EditCaseProps {
  kase: Case;
  operators: OperatorRange[];
  onClose: () => void;
}

export function EditCase({ kase, operators, onClose }: EditCaseProps) {
  const { isStaff } = useSession();
  const { title, date, procedure, participants, tags, external_id, is_reference } = kase;
  const form = useForm({
    initialValues: {
      title,
      date,
      procedure,
      participants,
      tags,
      external_id,
      is_reference,
      ranges: rangesAsText(kase, operators),
    },
    validate: { ranges: { start: checkTime, end: checkTime } },
  });
  const present = useParticipantOptions(kase).filter(({ value }) => form.values.participants.includes(value));
  const isPresent = ({ person }: { person: string }) => form.values.participants.includes(person);

  async function save({ ranges, ...fields }: typeof form.values) {
    const opened = JSON.stringify(form.getInitialValues().ranges);
    const setsRanges = JSON.stringify(ranges) !== opened;
    if (setsRanges && JSON.stringify(rangesAsText(kase, await fetchOperators(kase.id))) !== opened) {
      void queryClient.invalidateQueries({ queryKey: ["operators"] });
      throw new Error("Someone has changed who operated when meanwhile. Cancel, and edit the case again to see it.");
    }
    await changeCase(kase.id, fields);
    if (!setsRanges) return;
    await setOperators(kase.id, parseRanges(ranges.filter(isPresent), kase.duration));
  }

  function addRange() {
    const last = form.values.ranges.at(-1);
    const next = present.find(({ value }) => value !== last?.person) ?? present[0];
    form.insertListItem("ranges", { person: next?.value ?? "", start: last?.end ?? "", end: "" });
  }

  return (
    <Dialog onClose={onClose} title="Edit case" size="lg">
      <Form form={form} save={save} onSaved={onClose} onCancel={onClose}>
        <CaseFields form={form} kase={kase} />
        <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
          <TagsInput label="Tags" placeholder="Type, then Enter" {...form.getInputProps("tags")} />
          <TextInput
            label="External id"
            placeholder="Its id in another system"
            {...form.getInputProps("external_id")}
          />
        </SimpleGrid>
        {present.length > 0 && kase.duration > 0 && (
          <Input.Wrapper
            label="Who operated when"
            labelElement="div"
            description="Each person gets feedback on their own time. With no ranges, a lone participant has all of it."
          >
            <Stack gap={6} mt={6} align="stretch">
              {form.values.ranges.map(
                (range, index) =>
                  isPresent(range) && (
                    <Group
                      key={index}
                      gap={6}
                      wrap="nowrap"
                      align="flex-start"
                      role="group"
                      aria-label={`Range ${index + 1}`}
                    >
                      <NativeSelect
                        aria-label="Operator"
                        data={present}
                        flex={2}
                        {...form.getInputProps(`ranges.${index}.person`)}
                      />
                      <TextInput
                        aria-label="From"
                        placeholder="From 0:00"
                        flex={1}
                        {...form.getInputProps(`ranges.${index}.start`)}
                      />
                      <TextInput
                        aria-label="To"
                        placeholder="To the end"
                        flex={1}
                        {...form.getInputProps(`ranges.${index}.end`)}
                      />
                      <IconButton
                        label="Remove this range"
                        icon={IconX}
                        size={36}
                        onClick={() => form.removeListItem("ranges", index)}
                      />
                    </Group>
                  ),
              )}
              <div>
                <Button variant="default" size="xs" leftSection={<IconPlus size={14} />} onClick={addRange}>
                  Add a range
                </Button>
              </div>
            </Stack>
          </Input.Wrapper>
        )}
        {isStaff && (
          <Checkbox
            label="Reference case"
            description="Other cases of this procedure are compared with it, and every trainee can open it."
            mt={4}
            {...form.getInputProps("is_reference", { type: "checkbox" })}
          />
        )}
      </Form>
    </Dialog>
  );
}
