import { Badge, Loader, Text } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import type { Case } from "@/lib/api/schema";

/** Only a status that asks for patience or action stands out. */
export function CaseStatus({ status }: { status: Case["status"] }) {
  if (status === "processing") {
    return (
      <Badge color="blue" leftSection={<Loader size={10} color="currentColor" />}>
        Analysing
      </Badge>
    );
  }
  if (status === "attention") {
    return (
      <Badge color="yellow" leftSection={<IconAlertTriangle size={12} />}>
        Needs attention
      </Badge>
    );
  }
  return (
    <Text span inherit c="dimmed">
      {status === "ready" ? "Ready" : "No recording"}
    </Text>
  );
}
