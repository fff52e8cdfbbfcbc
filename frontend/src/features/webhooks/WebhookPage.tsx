import { Alert, Button, Text } from "@mantine/core";
import { IconKey, IconPencil, IconTrash } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";
import { Confirmation } from "@/components/Confirmation";
import { IconButton } from "@/components/IconButton";
import { Page } from "@/components/Page";
import type { Webhook } from "@/lib/api/schema";
import { changeWebhook, deleteWebhook, LIST_PATH, nameOf, sendTest } from "./api";
import { Deliveries } from "./Deliveries";
import { Health } from "./Health";
import { RotationDialog } from "./Secret";
import { WebhookDialog } from "./WebhookDialog";

export function WebhookPage({ webhook }: { webhook: Webhook }) {
  const { id, is_paused, paused_because, problem } = webhook;
  const [dialog, setDialog] = useState<"edit" | "rotate" | "delete" | null>(null);
  const navigate = useNavigate();
  const testing = useMutation({ mutationFn: () => sendTest(id) });
  const pausing = useMutation({ mutationFn: () => changeWebhook(id, { is_paused: !is_paused }) });
  const close = () => setDialog(null);
  const remove = () => deleteWebhook(id).then(() => navigate(LIST_PATH));

  const actions = (
    <>
      <Button onClick={() => testing.mutate()}>Send a test</Button>
      <Button variant="default" onClick={() => pausing.mutate()}>
        {is_paused ? "Resume" : "Pause"}
      </Button>
      <IconButton label="Edit" icon={IconPencil} onClick={() => setDialog("edit")} />
      <IconButton label="Rotate the secret" icon={IconKey} onClick={() => setDialog("rotate")} />
      <IconButton label="Delete" icon={IconTrash} onClick={() => setDialog("delete")} />
    </>
  );
  const summary = (
    <Text inherit style={{ overflowWrap: "anywhere" }}>
      {webhook.url} · {webhook.events.join(", ")}
    </Text>
  );
  return (
    <Page title={nameOf(webhook)} marks={<Health webhook={webhook} />} summary={summary} actions={actions}>
      {is_paused && (
        <Alert color="gray" py="xs" mb="sm">
          {paused_because} Events wait for up to 30 days, and are sent when you resume it.
        </Alert>
      )}
      {problem && !is_paused && (
        <Alert color="red" py="xs" mb="sm">
          The latest try failed. {problem}
        </Alert>
      )}
      <Deliveries webhook={webhook} />
      {dialog === "edit" && <WebhookDialog webhook={webhook} onClose={close} />}
      {dialog === "rotate" && <RotationDialog id={id} onClose={close} />}
      {dialog === "delete" && (
        <Confirmation title={`Delete “${nameOf(webhook)}”?`} verb="Delete" action={remove} onClose={close}>
          Its log goes with it, and events that are waiting are never sent.
        </Confirmation>
      )}
    </Page>
  );
}
