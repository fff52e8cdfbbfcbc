import { Button, Fieldset, Group, NativeSelect, Stack, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { IconArrowUp, IconPlus, IconTrash } from "@tabler/icons-react";
import { Dialog } from "@/components/Dialog";
import { Form } from "@/components/Form";
import { IconButton } from "@/components/IconButton";
import { api, byId, unwrap } from "@/lib/api/client";
import type { Rubric, RubricItem } from "@/lib/api/schema";
import { scaleOf } from "./wording";

const BLANK: RubricItem = { name: "", low: 1, high: 5, anchors: [] };

function rowOf({ anchors, ...item }: RubricItem) {
  const texts: Record<number, string> = Object.fromEntries(anchors.map(({ score, text }) => [score, text]));
  return { ...item, texts };
}

function itemOf({ texts, ...row }: ReturnType<typeof rowOf>): RubricItem {
  const anchors = scaleOf(row).map((score) => ({ score, text: texts[score]?.trim() ?? "" }));
  return { ...row, anchors: anchors.filter(({ text }) => text) };
}

export function RubricDialog({ rubric, onClose }: { rubric?: Rubric; onClose: () => void }) {
  const form = useForm({
    initialValues: {
      name: rubric?.name ?? "",
      credit: rubric?.credit ?? "",
      items: (rubric?.items ?? [BLANK]).map(rowOf),
    },
  });
  const { items } = form.values;

  function save(values: typeof form.values) {
    const body = { ...values, items: values.items.map(itemOf) };
    return unwrap(
      rubric
        ? api.PATCH("/api/v1/rubrics/{id}/", { ...byId(rubric.id), body })
        : api.POST("/api/v1/rubrics/", { body }),
    );
  }

  return (
    <Dialog
      onClose={onClose}
      closeOnEscape={!form.isDirty()}
      size="lg"
      title={rubric ? `Edit ${rubric.name}` : "New rubric"}
    >
      <Form form={form} save={save} onSaved={onClose} onCancel={onClose}>
        <TextInput label="Name" required maxLength={100} data-autofocus {...form.getInputProps("name")} />
        <TextInput label="Credit (optional)" maxLength={300} {...form.getInputProps("credit")} />
        {items.map((item, index) => (
          <Fieldset key={index} legend={`Item ${index + 1}`} p="sm">
            <Group gap="xs" align="flex-end">
              <TextInput
                label="What is rated"
                flex="1 1 260px"
                required
                {...form.getInputProps(`items.${index}.name`)}
              />
              {(["low", "high"] as const).map((end) => (
                <NativeSelect
                  key={end}
                  label={end === "low" ? "From" : "To"}
                  w={68}
                  data={scaleOf({ low: 0, high: Math.max(10, item.high) }).map(String)}
                  value={String(item[end])}
                  onChange={({ target }) => form.setFieldValue(`items.${index}.${end}`, Number(target.value))}
                />
              ))}
              <Group gap={0} mb={4}>
                <IconButton
                  label="Move up"
                  icon={IconArrowUp}
                  disabled={index === 0}
                  onClick={() => form.reorderListItem("items", { from: index, to: index - 1 })}
                />
                <IconButton
                  label="Remove the item"
                  icon={IconTrash}
                  disabled={items.length === 1}
                  onClick={() => form.removeListItem("items", index)}
                />
              </Group>
            </Group>
            <Stack gap={4} mt="xs">
              {scaleOf(item).map((score) => (
                <TextInput
                  key={score}
                  size="xs"
                  aria-label={`What ${score} looks like`}
                  placeholder="What this score looks like (optional)"
                  leftSection={score}
                  maxLength={300}
                  value={item.texts[score] ?? ""}
                  onChange={({ target }) =>
                    form.setFieldValue(`items.${index}.texts`, { ...item.texts, [score]: target.value })
                  }
                />
              ))}
            </Stack>
          </Fieldset>
        ))}
        <Button
          variant="default"
          leftSection={<IconPlus size={16} />}
          onClick={() => form.insertListItem("items", rowOf(BLANK))}
        >
          Add an item
        </Button>
      </Form>
    </Dialog>
  );
}
