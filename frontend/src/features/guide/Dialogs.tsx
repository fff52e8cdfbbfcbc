import { Checkbox, Stack, Text } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useState } from "react";
import { Dialog } from "@/components/Dialog";
import { Form } from "@/components/Form";
import { participantsNamed, PersonInput } from "@/components/PersonInput";
import type { GuideCase } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { changeCase, makeReference } from "./api";

interface DialogProps {
  cases: GuideCase[];
  onClose: () => void;
}

export function NamingDialog({ cases: given, onClose }: DialogProps) {
  const { isAdmin } = useSession();
  const [cases] = useState(given); // so that no name moves to another case while it is typed
  const form = useForm({ initialValues: { names: cases.map(() => "") } });

  async function save({ names }: typeof form.values) {
    for (const [index, participants] of (await participantsNamed(names, isAdmin)).entries()) {
      if (participants.length > 0) await changeCase(cases[index]!.id, { participants });
    }
  }

  return (
    <Dialog title="Who operated" onClose={onClose}>
      <Form form={form} save={save} onSaved={onClose} onCancel={onClose}>
        {cases.map(({ id, title, filename }, index) => (
          <PersonInput key={id} label={title} description={filename} {...form.getInputProps(`names.${index}`)} />
        ))}
      </Form>
    </Dialog>
  );
}

export function ReferenceDialog({ cases, wanted, onClose }: DialogProps & { wanted: number }) {
  const among = (ids: string[]) => cases.filter(({ id }) => ids.includes(id));
  const needClearing = (ids: string[]) => among(ids).some(({ uncleared }) => uncleared.length > 0);
  const form = useForm({
    initialValues: { chosen: cases.slice(0, wanted).map(({ id }) => id), isCleared: false },
    validate: {
      isCleared: (isCleared, { chosen }) =>
        needClearing(chosen) && !isCleared
          ? "Every trainee can watch a reference, so its video must be cleared."
          : null,
    },
  });

  async function save({ chosen }: typeof form.values) {
    for (const kase of among(chosen)) await makeReference(kase);
  }

  return (
    <Dialog title="Choose the reference" onClose={onClose}>
      <Form form={form} save={save} onSaved={onClose} onCancel={onClose} submitLabel="Mark as reference">
        <Text size="sm" c="dimmed">
          Tick the cases that show how it should be done. Every trainee can open them.
        </Text>
        <Checkbox.Group aria-label="Cases" {...form.getInputProps("chosen")}>
          <Stack gap="xs">
            {cases.map(({ id, title, people }) => (
              <Checkbox key={id} value={id} label={title} description={people.join(", ") || "Nobody is named"} />
            ))}
          </Stack>
        </Checkbox.Group>
        {needClearing(form.values.chosen) && (
          <Checkbox
            mt="xs"
            label="I have watched their videos, and they show no face or name"
            {...form.getInputProps("isCleared", { type: "checkbox" })}
          />
        )}
      </Form>
    </Dialog>
  );
}
