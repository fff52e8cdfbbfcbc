import { Alert, Button, Group, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Dialog } from "@/components/Dialog";
import { Secret } from "@/components/Secret";
import { api, byId, unwrap } from "@/lib/api/client";
import type { Member } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { formatTimestamp } from "@/lib/format";

/** Gives someone an invitation, or a way back in. */
export function LinkDialog({ member, onClose }: { member: Member; onClose: () => void }) {
  const canMail = useSession().sends_mail && member.email_confirmed;
  const making = useMutation({
    mutationFn: (by_mail: boolean) =>
      unwrap(api.POST("/api/v1/members/{id}/link/", { ...byId(member.id), body: { by_mail } })),
    gcTime: 0,
  });
  const link = making.data;
  return (
    <Dialog
      onClose={onClose}
      title={member.has_joined ? `Let ${member.username} back in` : `Invite ${member.username}`}
    >
      <Stack gap="sm">
        <Text size="sm">
          Whoever has the link chooses how {member.username} signs in. It works once
          {link ? `, until ${formatTimestamp(link.expires_at)}.` : ", and replaces any earlier link."}
        </Text>
        {link && (link.url ? <Secret value={link.url} /> : <Alert>It is being emailed to {member.email}.</Alert>)}
        <Group justify="flex-end" gap="xs">
          {!link?.url && (
            <Button variant={canMail ? "default" : "filled"} onClick={() => making.mutate(false)} data-autofocus>
              Get a link to copy
            </Button>
          )}
          {!link && canMail && (
            <Button loading={making.isPending} onClick={() => making.mutate(true)}>
              Email the link
            </Button>
          )}
          {link && <Button onClick={onClose}>Done</Button>}
        </Group>
      </Stack>
    </Dialog>
  );
}
