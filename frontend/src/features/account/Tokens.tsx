import { Alert, Anchor, Button, Code, CopyButton, Group, Stack, Text, TextInput } from "@mantine/core";
import { IconTrash } from "@tabler/icons-react";
import { useMutation, useQuery } from "@tanstack/react-query";
import { type SubmitEvent, useState } from "react";
import { Confirmation } from "@/components/Confirmation";
import { IconButton } from "@/components/IconButton";
import { Loaded } from "@/components/Loaded";
import { allRows, api, byId, unwrap } from "@/lib/api/client";
import type { Token } from "@/lib/api/schema";
import { formatTimestamp } from "@/lib/format";

export function Tokens() {
  const [name, setName] = useState("");
  const tokens = useQuery({
    queryKey: ["tokens"],
    queryFn: () => allRows((query) => api.GET("/api/v1/tokens/", { params: { query } })),
  });
  const making = useMutation({
    mutationFn: () => unwrap(api.POST("/api/v1/tokens/", { body: { name } })),
    onSuccess: () => setName(""),
    gcTime: 0,
  });
  const made = tokens.data?.some(({ id }) => id === making.data?.id) ? making.data : undefined;

  function submit(event: SubmitEvent) {
    event.preventDefault();
    making.mutate();
  }

  return (
    <Stack gap="sm">
      <Text size="sm" c="dimmed">
        A token lets a script act as you: send it as <Code>Authorization: Bearer TOKEN</Code>. See the{" "}
        <Anchor href="/api/v1/docs/" inherit underline="always">
          API reference
        </Anchor>
        .
      </Text>
      <form onSubmit={submit}>
        <Group gap="xs" wrap="nowrap">
          <TextInput
            aria-label="Name of the new token"
            placeholder="What it is for"
            flex={1}
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
          <Button type="submit" variant="default" loading={making.isPending}>
            Make a token
          </Button>
        </Group>
      </form>
      {made && (
        <Alert title="Copy it now: it is shown only once" py="xs">
          <Group gap="xs" justify="space-between">
            <Code style={{ overflowWrap: "anywhere", userSelect: "all" }}>{made.secret}</Code>
            <CopyButton value={made.secret}>
              {({ copied, copy }) => (
                <Button size="compact-xs" onClick={copy}>
                  {copied ? "Copied" : "Copy"}
                </Button>
              )}
            </CopyButton>
          </Group>
        </Alert>
      )}
      <Loaded query={tokens} lines={1}>
        {(rows) =>
          rows.length > 0 && (
            <div className="rows">
              {rows.map((token) => (
                <TokenRow key={token.id} token={token} />
              ))}
            </div>
          )
        }
      </Loaded>
    </Stack>
  );
}

function TokenRow({ token }: { token: Token }) {
  const [isRevoking, setRevoking] = useState(false);
  const name = token.name || "Unnamed token";
  const revoke = () => unwrap(api.DELETE("/api/v1/tokens/{id}/", byId(token.id)));
  return (
    <Group py={6} gap="sm" wrap="nowrap">
      <Text size="sm" flex={1} truncate>
        {name}
      </Text>
      <Text size="xs" c="dimmed">
        {formatTimestamp(token.created_at)}
      </Text>
      <IconButton label={`Revoke ${name}`} icon={IconTrash} onClick={() => setRevoking(true)} />
      {isRevoking && (
        <Confirmation title={`Revoke “${name}”?`} verb="Revoke" action={revoke} onClose={() => setRevoking(false)}>
          Whatever uses this token stops working at once.
        </Confirmation>
      )}
    </Group>
  );
}
