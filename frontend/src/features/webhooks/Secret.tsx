import { Button, Checkbox, Code, CopyButton, Group, Stack, Text } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useState } from "react";
import { Dialog } from "@/components/Dialog";
import { Form } from "@/components/Form";
import { rotateSecret } from "./api";

export function Secret({ secret, onDone }: { secret: string; onDone: () => void }) {
  return (
    <Stack gap="sm">
      <Text size="sm">
        Copy it now: it is shown only once. The receiver checks each delivery with it, using any Standard Webhooks
        library.
      </Text>
      <Code p="xs" style={{ overflowWrap: "anywhere", userSelect: "all" }}>
        {secret}
      </Code>
      <Group justify="flex-end" gap="xs">
        <CopyButton value={secret}>
          {({ copied, copy }) => (
            <Button variant="default" onClick={copy} autoFocus>
              {copied ? "Copied" : "Copy"}
            </Button>
          )}
        </CopyButton>
        <Button onClick={onDone}>Done</Button>
      </Group>
    </Stack>
  );
}

export function RotationDialog({ id, onClose }: { id: string; onClose: () => void }) {
  const [secret, setSecret] = useState<string>();
  const form = useForm({ initialValues: { overlap: true } });
  const save = async ({ overlap }: typeof form.values) => setSecret((await rotateSecret(id, overlap)).secret);
  return (
    <Dialog onClose={onClose} title={secret ? "The new secret" : "Rotate the secret"}>
      {secret ? (
        <Secret secret={secret} onDone={onClose} />
      ) : (
        <Form form={form} save={save} onCancel={onClose} submitLabel="Rotate">
          <Checkbox
            label="Also sign with the old secret for 24 hours"
            description="This gives you time to change it at the receiver. Without it, deliveries fail until you have."
            data-autofocus
            {...form.getInputProps("overlap", { type: "checkbox" })}
          />
        </Form>
      )}
    </Dialog>
  );
}
