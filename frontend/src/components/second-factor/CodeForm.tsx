import { TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { Form } from "../Form";

interface CodeFormProps<Result> {
  save: (body: { code: string }) => Promise<Result>;
  onSaved?: (result: Result) => void;
  submitLabel: string;
  description?: string;
  /** Nothing else is fetched again afterwards. */
  leavesPage?: boolean;
}

export function CodeForm<Result>({ description, ...rest }: CodeFormProps<Result>) {
  const form = useForm({ initialValues: { code: "" } });
  return (
    <Form form={form} wide {...rest}>
      <TextInput
        label="Code"
        description={description ?? "From your authenticator app, or one of your recovery codes."}
        inputMode="numeric"
        autoComplete="one-time-code"
        autoFocus
        data-autofocus
        required
        {...form.getInputProps("code")}
      />
    </Form>
  );
}
