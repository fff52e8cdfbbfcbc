import { Button, Group, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useState } from "react";
import { Dialog } from "@/components/Dialog";
import { Form } from "@/components/Form";
import type { Case, CaseSteadiness } from "@/lib/api/schema";
import { capitalize } from "@/lib/format";
import { describeExercise, useDescribeExercise } from "./api";

const MOST_BUTTONS = 6;

/** How the exercise was done. One press sets it, and another takes it back. */
export function Condition({ kase, report }: { kase: Case; report: CaseSteadiness }) {
  const describing = useDescribeExercise(kase.id);
  const [isNaming, setNaming] = useState(false);
  const { condition, known_conditions: known } = report;
  if (!kase.can_edit) {
    return condition ? (
      <Text size="sm" mt="xs">
        Condition: {condition}
      </Text>
    ) : null;
  }
  const choices = new Set([...known.slice(0, MOST_BUTTONS), condition].filter(Boolean));
  return (
    <Group gap={6} mt="sm" role="group" aria-label="Condition">
      <Text size="xs" c="dimmed" w="100%" mb={-2}>
        {condition ? "Condition" : "How was it done?"}
      </Text>
      {[...choices].map((one) => (
        <Button
          key={one}
          size="compact-sm"
          fz="xs"
          variant={one === condition ? "filled" : "default"}
          aria-pressed={one === condition}
          onClick={() => describing.mutate({ condition: one === condition ? "" : one })}
        >
          {capitalize(one)}
        </Button>
      ))}
      <Button size="compact-sm" fz="xs" variant="default" onClick={() => setNaming(true)}>
        Other…
      </Button>
      {isNaming && <OwnCondition caseId={kase.id} known={known} onClose={() => setNaming(false)} />}
    </Group>
  );
}

function OwnCondition({ caseId, known, onClose }: { caseId: string; known: string[]; onClose: () => void }) {
  const form = useForm({ initialValues: { condition: "" } });
  return (
    <Dialog title="Name the condition" onClose={onClose}>
      <Form form={form} save={(values) => describeExercise(caseId, values)} onSaved={onClose} onCancel={onClose}>
        <TextInput
          label="Condition"
          description="Cases with the same words are compared with each other."
          placeholder="After coffee"
          list="known-conditions"
          maxLength={60}
          required
          data-autofocus
          {...form.getInputProps("condition")}
        />
        <datalist id="known-conditions">
          {known.map((one) => (
            <option key={one} value={one} />
          ))}
        </datalist>
      </Form>
    </Dialog>
  );
}
