import { PasswordInput, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { notifications } from "@mantine/notifications";
import { Form } from "@/components/Form";
import { api, unwrap } from "@/lib/api/client";
import { useSession } from "@/lib/api/session";

export function EmailForm() {
  const { email, email_confirmed, uses_password, sends_mail } = useSession();
  const form = useForm({ initialValues: { email, current: "" } });
  const isUnconfirmed = sends_mail && email !== "" && !email_confirmed;
  const use = isUnconfirmed
    ? "Not confirmed yet: open the link that was sent to it, or save it again for another."
    : "For a lost password and requests for review. Leave it empty for no mail.";

  function confirm() {
    form.setFieldValue("current", "");
    notifications.show({ message: "Your email address is saved." });
  }

  return (
    <Form
      form={form}
      save={(body) => unwrap(api.PUT("/api/v1/session/email/", { body }))}
      onSaved={confirm}
      submitLabel="Save the address"
    >
      <TextInput
        type="email"
        label="Email address"
        autoComplete="email"
        description={sends_mail ? use : "This site is not set up to send mail."}
        {...form.getInputProps("email")}
      />
      {uses_password && (form.values.email !== email || isUnconfirmed) && (
        <PasswordInput
          label="Your password"
          autoComplete="current-password"
          required
          {...form.getInputProps("current")}
        />
      )}
    </Form>
  );
}
