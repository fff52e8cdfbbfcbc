import { Badge, Button, Checkbox, Group, Paper, Stack, TextInput, Title } from "@mantine/core";
import { useForm } from "@mantine/form";
import { IconPencil, IconPlus, IconServer } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Dialog } from "@/components/Dialog";
import { Form } from "@/components/Form";
import { IconButton } from "@/components/IconButton";
import { Loaded } from "@/components/Loaded";
import { Notice } from "@/components/Notice";
import { Page } from "@/components/Page";
import { Tokens } from "@/components/Tokens";
import { allRows, api, byId, unwrap } from "@/lib/api/client";
import type { ServiceAccount } from "@/lib/api/schema";
import { RoleSelect } from "./RoleSelect";

export function ServiceAccounts() {
  const query = useQuery({
    queryKey: ["service-accounts"],
    queryFn: () => allRows((query) => api.GET("/api/v1/service-accounts/", { params: { query } })),
  });
  const [editing, setEditing] = useState<{ account?: ServiceAccount } | null>(null);
  const add = (
    <Button leftSection={<IconPlus size={16} />} onClick={() => setEditing({})}>
      Add a service account
    </Button>
  );
  return (
    <Page title="Service accounts" summary="Logins for other systems, with tokens and no password." actions={add}>
      <Loaded query={query}>
        {(accounts) => (
          <Stack gap="sm">
            {accounts.length === 0 && (
              <Notice icon={IconServer} title="No service accounts yet">
                Add one for each recorder or script, so that it depends on nobody’s own login.
              </Notice>
            )}
            {accounts.map((account) => (
              <Paper key={account.id} component="section" aria-label={account.username} withBorder p="md">
                <Group gap="xs" mb={account.is_active ? "xs" : 0}>
                  <Title order={2} style={{ overflowWrap: "anywhere" }}>
                    {account.username}
                  </Title>
                  <Badge color="gray" mr="auto">
                    {account.is_active ? account.role : "Off"}
                  </Badge>
                  <IconButton
                    label={`Edit ${account.username}`}
                    icon={IconPencil}
                    onClick={() => setEditing({ account })}
                  />
                </Group>
                {account.is_active && <Tokens member={account.id} />}
              </Paper>
            ))}
          </Stack>
        )}
      </Loaded>
      {editing && <AccountDialog account={editing.account} onClose={() => setEditing(null)} />}
    </Page>
  );
}

function AccountDialog({ account, onClose }: { account?: ServiceAccount; onClose: () => void }) {
  const form = useForm({
    initialValues: {
      username: account?.username ?? "",
      role: account?.role ?? "trainee",
      is_active: account?.is_active ?? true,
    },
  });
  const save = (body: typeof form.values) =>
    unwrap(
      account
        ? api.PATCH("/api/v1/service-accounts/{id}/", { ...byId(account.id), body })
        : api.POST("/api/v1/service-accounts/", { body }),
    );
  return (
    <Dialog onClose={onClose} title={account ? `Edit ${account.username}` : "Add a service account"}>
      <Form form={form} save={save} onSaved={onClose} onCancel={onClose}>
        <TextInput
          label="Name"
          placeholder="recorder-theatre-1"
          required
          data-autofocus
          {...form.getInputProps("username")}
        />
        <RoleSelect {...form.getInputProps("role")} />
        {account && (
          <Checkbox
            label="Active"
            description="Turning this off revokes its tokens for good."
            {...form.getInputProps("is_active", { type: "checkbox" })}
          />
        )}
      </Form>
    </Dialog>
  );
}
