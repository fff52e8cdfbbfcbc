import { Anchor, Box, Button, Group, Paper, Text } from "@mantine/core";
import { IconPlus, IconWebhook } from "@tabler/icons-react";
import { useState } from "react";
import { Link, useNavigate, useParams } from "react-router";
import { Loaded } from "@/components/Loaded";
import { Notice } from "@/components/Notice";
import { Page } from "@/components/Page";
import type { Webhook } from "@/lib/api/schema";
import { formatCount } from "@/lib/format";
import { LIST_PATH, nameOf, useWebhooks } from "./api";
import { Health } from "./Health";
import { WebhookDialog } from "./WebhookDialog";
import { WebhookPage } from "./WebhookPage";

export function Webhooks() {
  const id = useParams()["*"];
  const webhooks = useWebhooks();
  const navigate = useNavigate();
  const [isAdding, setAdding] = useState(false);
  const shown = webhooks.data?.find((webhook) => webhook.id === id);
  if (shown) return <WebhookPage key={shown.id} webhook={shown} />;

  const add = (
    <Button leftSection={<IconPlus size={16} />} onClick={() => setAdding(true)}>
      Add a webhook
    </Button>
  );
  const close = (added?: string) => {
    setAdding(false);
    if (added) void navigate(`${LIST_PATH}/${added}`);
  };
  return (
    <Page title="Webhooks" summary="Tell other systems when a case changes. Only ids are sent." actions={add}>
      {id && webhooks.data && !webhooks.isFetching && (
        <Text size="sm" mb="sm" role="status">
          There is no such webhook. It may have been deleted.
        </Text>
      )}
      <Paper withBorder>
        <Loaded query={webhooks}>
          {(rows) =>
            rows.length > 0 ? (
              <div className="rows">
                {rows.map((webhook) => (
                  <WebhookRow key={webhook.id} webhook={webhook} />
                ))}
              </div>
            ) : (
              <Notice icon={IconWebhook} title="No webhooks yet">
                Add the address of a recorder or an archive. It will hear when a case’s results are ready, and can then
                fetch them with a token.
              </Notice>
            )
          }
        </Loaded>
      </Paper>
      {isAdding && <WebhookDialog onClose={close} />}
    </Page>
  );
}

function WebhookRow({ webhook }: { webhook: Webhook }) {
  return (
    <Group px="md" py="xs" gap="sm" wrap="nowrap">
      <Box flex={1} miw={0}>
        <Anchor component={Link} to={`${LIST_PATH}/${webhook.id}`} size="sm" c="inherit" fw={550}>
          {nameOf(webhook)}
        </Anchor>
        <Text size="xs" c="dimmed" truncate>
          {webhook.url}
        </Text>
      </Box>
      {webhook.waiting > 0 && (
        <Text size="xs" c="dimmed" visibleFrom="sm">
          {formatCount(webhook.waiting, "event")} waiting
        </Text>
      )}
      <Health webhook={webhook} />
    </Group>
  );
}
