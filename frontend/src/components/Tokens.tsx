import { Button, Checkbox, Group, NativeSelect, Stack, Text, TextInput } from "@mantine/core";
import { IconTrash } from "@tabler/icons-react";
import { useMutation, useQuery } from "@tanstack/react-query";
import { type SubmitEvent, useState } from "react";
import { Confirmation } from "@/components/Confirmation";
import { IconButton } from "@/components/IconButton";
import { Loaded } from "@/components/Loaded";
import { Secret } from "@/components/Secret";
import { allRows, api, byId, unwrap } from "@/lib/api/client";
import type { Token } from "@/lib/api/schema";
import { formatDate, formatTimestamp } from "@/lib/format";

const LIFETIMES = [7, 30, 90, 365, 730].map((days) => ({ value: String(days), label: `For ${days} days` }));

/** A member's or a service account's API tokens. An admin may revoke another person's, but not make them. */
export function Tokens({ member, canMake = true }: { member: string; canMake?: boolean }) {
  const [days, setDays] = useState(90);
  const [read_only, setReadOnly] = useState(false);
  const [name, setName] = useState("");
  const tokens = useQuery({
    queryKey: ["tokens", member],
    queryFn: () => allRows((paging) => api.GET("/api/v1/tokens/", { params: { query: { ...paging, member } } })),
  });
  const making = useMutation({
    mutationFn: () => unwrap(api.POST("/api/v1/tokens/", { body: { name, member, days, read_only } })),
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
      {canMake && (
        <form onSubmit={submit}>
          <Group gap="xs">
            <TextInput
              aria-label="Name of the new token"
              placeholder="What it is for"
              flex="1 1 180px"
              value={name}
              onChange={(event) => setName(event.target.value)}
            />
            <NativeSelect
              aria-label="Lifetime"
              data={LIFETIMES}
              value={days}
              onChange={(event) => setDays(Number(event.target.value))}
            />
            <Checkbox label="Read-only" checked={read_only} onChange={(event) => setReadOnly(event.target.checked)} />
            <Button type="submit" variant="default" loading={making.isPending}>
              Make a token
            </Button>
          </Group>
        </form>
      )}
      {made && <Secret value={made.secret} />}
      <Loaded query={tokens} lines={1}>
        {(rows) =>
          rows.length === 0 ? (
            <Text size="sm" c="dimmed">
              No tokens.
            </Text>
          ) : (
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
  const facts = [
    token.read_only && "Read-only",
    `${new Date(token.expires_at) < new Date() ? "Expired" : "Expires"} ${formatDate(token.expires_at.slice(0, 10))}`,
    token.last_used_at ? `Last used ${formatTimestamp(token.last_used_at)}` : "Never used",
  ];
  const revoke = () => unwrap(api.DELETE("/api/v1/tokens/{id}/", byId(token.id)));
  return (
    <Group py={6} gap="sm" wrap="nowrap">
      <Stack gap={0} flex={1} miw={0}>
        <Text size="sm" truncate>
          {name}
        </Text>
        <Text size="xs" c="dimmed">
          {facts.filter(Boolean).join(" · ")}
        </Text>
      </Stack>
      <IconButton label={`Revoke ${name}`} icon={IconTrash} onClick={() => setRevoking(true)} />
      {isRevoking && (
        <Confirmation title={`Revoke “${name}”?`} verb="Revoke" action={revoke} onClose={() => setRevoking(false)}>
          Whatever uses this token stops working at once.
        </Confirmation>
      )}
    </Group>
  );
}
