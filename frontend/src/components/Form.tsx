import { Alert, Button, Group, Stack } from "@mantine/core";
import type { UseFormReturnType } from "@mantine/form";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { ApiError } from "@/lib/api/client";

interface FormProps<Values, Result> {
  form: UseFormReturnType<Values>;
  save: (values: Values) => Promise<Result>;
  onSaved?: (result: Result) => void;
  onCancel?: () => void;
  submitLabel?: string;
  /** Saving goes to another page. */
  leavesPage?: boolean;
  /** The button spans the form. */
  wide?: boolean;
  children: ReactNode;
}

/** What the server says of the form's text fields, and the rest of what it says. */
function sortMessages(error: Error, values: Record<string, unknown>) {
  const entries = Object.entries(error instanceof ApiError ? error.byField : {});
  const atFields = entries.filter(([name]) => typeof values[name] === "string");
  const elsewhere = entries.filter((entry) => !atFields.includes(entry)).flatMap(([, texts]) => texts);
  return {
    byField: Object.fromEntries(atFields.map(([name, texts]) => [name, texts.join(" ")])),
    general: entries.length > 0 ? elsewhere.join(" ") : error.message,
  };
}

export function Form<Values extends Record<string, unknown>, Result>(props: FormProps<Values, Result>) {
  const { form, save, onSaved, onCancel, submitLabel = "Save", leavesPage, wide, children } = props;
  const saving = useMutation({
    mutationFn: save,
    onSuccess: (result) => onSaved?.(result),
    onError: (error, values) => form.setErrors(sortMessages(error, values).byField),
    meta: { showsError: true, leavesPage },
    gcTime: 0, // the values may hold a password
  });
  const message = saving.error && sortMessages(saving.error, saving.variables).general;
  return (
    <form onSubmit={form.onSubmit((values) => saving.mutate(values))}>
      <Stack gap="sm">
        {children}
        {message && (
          <Alert color="red" py="xs">
            {message}
          </Alert>
        )}
        <Group justify="flex-end" gap="xs" mt={4}>
          {onCancel && (
            <Button variant="default" onClick={onCancel}>
              Cancel
            </Button>
          )}
          <Button type="submit" loading={saving.isPending} fullWidth={wide}>
            {submitLabel}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
