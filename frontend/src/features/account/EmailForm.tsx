import { TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { notifications } from "@mantine/notifications";
import { Form } from "@/components/Form";
import { api, unwrap } from "@/lib/api/client";
import { useSession } from "@/lib/api/session";

export function EmailForm() {
  const { email, sends_mail } = useSession();
  const form = useForm({ initialValues: { email } });
  return (
    <Form
      form={form}
      save={(body) => unwrap(api.PUT("/api/v1/session/email/", { body }))}
      onSaved={() => notifications.show({ message: "Your email address is saved." })}
      submitLabel="Save the address"
    >
      <TextInput
        type="email"
        label="Email address"
        autoComplete="email"
        description={`Faculty get a link when they are asked for a review. ${sends_mail ? "Leave it empty for no mail." : "This site is not set up to send mail."}`}
        {...form.getInputProps("email")}
      />
    </Form>
  );
}
