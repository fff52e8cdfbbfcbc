import { Box, Button, Group, Paper, Progress, Text } from "@mantine/core";
import { IconX } from "@tabler/icons-react";
import { IconButton } from "@/components/IconButton";
import { formatBytes } from "@/lib/format";
import { useStore } from "@/lib/store";
import { type Transfer, uploads } from "./uploads";

export function UploadProgress({ caseId }: { caseId: string }) {
  const transfers = useStore(uploads, (state) => state.transfers).filter((transfer) => transfer.caseId === caseId);
  if (transfers.length === 0) return null;
  return (
    <Paper withBorder className="rows" role="region" aria-label="Uploads">
      {transfers.map((transfer) => (
        <TransferRow key={transfer.id} transfer={transfer} />
      ))}
    </Paper>
  );
}

function TransferRow({ transfer }: { transfer: Transfer }) {
  const { file, status, sent, error } = transfer;
  return (
    <Group px="sm" py={8} gap="sm" wrap="nowrap">
      <Box flex={1} miw={0}>
        <Group justify="space-between" wrap="nowrap" mb={4}>
          <Text size="sm" fw={550} truncate>
            {file.name}
          </Text>
          <Text size="xs" c="dimmed" flex="none">
            {status === "waiting" ? "Waiting" : `${formatBytes(sent)} of ${formatBytes(file.size)}`}
          </Text>
        </Group>
        <Progress
          size={4}
          value={(sent / (file.size || 1)) * 100}
          color={error ? "red" : undefined}
          aria-label={`Upload of ${file.name}`}
        />
        {error && (
          <Text size="xs" c="var(--mantine-color-error)" mt={4} role="alert">
            {error}
          </Text>
        )}
      </Box>
      {status === "stopped" && (
        <Button size="xs" variant="default" onClick={() => uploads.resume(transfer)}>
          {sent > 0 ? "Resume" : "Try again"}
        </Button>
      )}
      <IconButton label={`Cancel the upload of ${file.name}`} icon={IconX} onClick={() => uploads.cancel(transfer)} />
    </Group>
  );
}
