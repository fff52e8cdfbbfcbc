import { Box, Button, Progress, Text } from "@mantine/core";
import { IconChartLine } from "@tabler/icons-react";
import { Notice } from "@/components/Notice";
import type { TremorFit } from "@/lib/api/schema";
import { isFitting } from "./model-api";

export const ORDERS = Array.from({ length: 40 }, (_, index) => String(index + 1));
export const DEFAULT_ORDER = "6";

interface FittingProps {
  fit: Pick<TremorFit, "status" | "progress" | "error">;
  onRetry: () => unknown;
}

/** Stands in for a model that is being fitted, or could not be. */
export function Fitting({ fit, onRetry }: FittingProps) {
  if (isFitting(fit)) {
    return (
      <Box maw={320} mx="auto" py={64} role="status">
        <Text size="sm" ta="center" mb="xs">
          {fit.status === "queued" ? "Waiting for a worker…" : "Fitting the models…"}
        </Text>
        <Progress value={fit.progress * 100} aria-label="Progress" />
      </Box>
    );
  }
  const retry = (
    <Button variant="default" onClick={() => onRetry()}>
      Try again
    </Button>
  );
  return (
    <Notice icon={IconChartLine} title="No model was fitted" action={retry}>
      {fit.error || "Its job was cancelled."}
    </Notice>
  );
}
