import { PasswordInput, SimpleGrid } from "@mantine/core";
import { useForm } from "@mantine/form";
import { notifications } from "@mantine/notifications";
import { Form } from "@/components/Form";
import { api, unwrap } from "@/lib/api/client";
import type { PasswordChangeRequest } from "@/lib/api/schema";

const save = (body: PasswordChangeRequest) => unwrap(api.POST("/api/v1/session/password/", { body }));

export function PasswordForm() {
  const form = useForm({ initialValues: { current: "", new: "" } });

  function confirm() {
    form.reset();
    notifications.show({ title: "Your password is changed", message: "Your other browsers are signed out." });
  }

  return (
    <Form form={form} save={save} onSaved={confirm} submitLabel="Change password">
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
        <PasswordInput
          label="Current password"
          autoComplete="current-password"
          required
          {...form.getInputProps("current")}
        />
        <PasswordInput label="New password" autoComplete="new-password" required {...form.getInputProps("new")} />
      </SimpleGrid>
    </Form>
  );
}
