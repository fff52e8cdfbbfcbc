import { Button, Group, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Dialog } from "./Dialog";

interface ConfirmationProps {
  title: string;
  /** The button's word for the action. */
  verb: string;
  action: () => Promise<unknown>;
  onClose: () => void;
  color?: string;
  leavesPage?: boolean;
  /** What will happen. */
  children: ReactNode;
}

/** Asks before something that cannot be undone. */
export function Confirmation({
  title,
  verb,
  action,
  onClose,
  color = "red.9",
  leavesPage,
  children,
}: ConfirmationProps) {
  const acting = useMutation({ mutationFn: action, onSettled: onClose, meta: { leavesPage } });
  return (
    <Dialog onClose={onClose} title={title}>
      <Text size="sm">{children}</Text>
      <Group justify="flex-end" gap="xs" mt="lg">
        <Button variant="default" onClick={onClose} data-autofocus>
          Cancel
        </Button>
        <Button color={color} loading={acting.isPending} onClick={() => acting.mutate()}>
          {verb}
        </Button>
      </Group>
    </Dialog>
  );
}
