import { Alert, Button, Group, Text } from "@mantine/core";
import { IconAlertTriangle, IconCloudCheck, IconCloudOff, IconCloudUp, IconUsers } from "@tabler/icons-react";
import { formatCount } from "@/lib/format";
import { useStore } from "@/lib/store";
import type { SharedDraft } from "./shared-draft";

/** Whether the work is safe, and who else is at it. */
export function SaveStatus({ draft }: { draft: SharedDraft }) {
  const unsent = useStore(draft, (state) => state.unsent.length);
  const isCutOff = useStore(draft, ({ trouble }) => trouble !== null);
  const others = useStore(draft, (state) => state.others.join(", "));
  const [Picture, words] = !unsent
    ? [IconCloudCheck, "Saved"]
    : isCutOff
      ? [IconCloudOff, "Not sent yet"]
      : [IconCloudUp, "Saving…"];
  return (
    <Group gap={4} c="dimmed" fz="xs" mr={4}>
      {others && (
        <>
          <IconUsers size={15} />
          <Text inherit mr="xs">
            Also editing: {others}
          </Text>
        </>
      )}
      <Picture size={16} />
      <Text inherit miw={44} role="status" aria-live="off" aria-label="Saving">
        {words}
      </Text>
    </Group>
  );
}

/** What stands between the edits and the server, and what becomes of them. */
export function SaveTrouble({ draft }: { draft: SharedDraft }) {
  const { trouble, refusal, unsent, isKept } = useStore(draft, (state) => state);
  const isSignedOut = trouble?.status === 401;
  const isAway = trouble?.status === 0 || (trouble?.status ?? 0) >= 500;
  const cause = isAway
    ? "The server cannot be reached. You can go on."
    : isSignedOut
      ? "You are signed out."
      : trouble?.message;
  const count = unsent.length ? `${formatCount(unsent.length, "edit is", "edits are")}` : "Your edits are";
  const fate = isKept
    ? `${count} kept in this browser, to be sent as soon as that is possible.`
    : "This browser’s storage is full, so keep this page open until your edits are sent.";
  return (
    <>
      {trouble && (
        <Alert color="yellow" py={6} icon={<IconCloudOff size={18} />}>
          <Group justify="space-between" gap="xs">
            <span>
              {cause} {fate}
            </span>
            {isSignedOut && (
              <Button size="compact-xs" variant="default" onClick={() => window.location.reload()}>
                Sign in again
              </Button>
            )}
          </Group>
        </Alert>
      )}
      {refusal && (
        <Alert
          color="red"
          py={6}
          icon={<IconAlertTriangle size={18} />}
          withCloseButton
          closeButtonLabel="Close"
          onClose={() => draft.forgetRefusal()}
        >
          An edit could not be saved. {refusal}
        </Alert>
      )}
    </>
  );
}
