import { Checkbox, Stack, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useState } from "react";
import { Dialog } from "@/components/Dialog";
import { Form } from "@/components/Form";
import type { Webhook, WebhookWithSecret } from "@/lib/api/schema";
import { addWebhook, changeWebhook, EVENTS } from "./api";
import { Secret } from "./Secret";

interface WebhookDialogProps {
  webhook?: Webhook;
  /** With the id of a new one. */
  onClose: (added?: string) => void;
}

export function WebhookDialog({ webhook, onClose }: WebhookDialogProps) {
  const [added, setAdded] = useState<WebhookWithSecret>();
  const form = useForm({
    initialValues: {
      url: webhook?.url ?? "",
      name: webhook?.name ?? "",
      events: webhook?.events ?? (Object.keys(EVENTS) as Webhook["events"]),
    },
    validate: { events: (events) => (events.length > 0 ? null : "Choose at least one.") },
  });
  const close = () => onClose(added?.id);

  async function save(values: typeof form.values) {
    if (!webhook) return setAdded(await addWebhook(values));
    await changeWebhook(webhook.id, values);
    close();
  }

  return (
    <Dialog onClose={close} title={added ? "The webhook’s secret" : webhook ? "Edit the webhook" : "Add a webhook"}>
      {added ? (
        <Secret secret={added.secret} onDone={close} />
      ) : (
        <Form form={form} save={save} onCancel={close}>
          <TextInput
            label="Address"
            placeholder="https://"
            inputMode="url"
            autoCapitalize="none"
            spellCheck={false}
            required
            data-autofocus
            {...form.getInputProps("url")}
          />
          <TextInput label="Name" placeholder="What it is for" maxLength={100} {...form.getInputProps("name")} />
          <Checkbox.Group label="Events" {...form.getInputProps("events")}>
            <Stack gap="xs" my={6}>
              {Object.entries(EVENTS).map(([event, meaning]) => (
                <Checkbox key={event} value={event} label={event} description={meaning} />
              ))}
            </Stack>
          </Checkbox.Group>
        </Form>
      )}
    </Dialog>
  );
}
