import { Button, Skeleton, Stack } from "@mantine/core";
import { IconCloudOff } from "@tabler/icons-react";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Notice } from "./Notice";

export function Loading({ lines = 4, flush }: { lines?: number; flush?: boolean }) {
  return (
    <Stack gap="sm" py="md" px={flush ? 0 : "md"} role="status" aria-label="Loading">
      {Array.from({ length: lines }, (_, line) => (
        <Skeleton key={line} height={14} width={`${100 - ((line * 23) % 45)}%`} />
      ))}
    </Stack>
  );
}

export function LoadFailed({ error, onRetry }: { error: Error; onRetry: () => unknown }) {
  const retry = (
    <Button variant="default" onClick={onRetry}>
      Try again
    </Button>
  );
  return (
    <Notice icon={IconCloudOff} title="This did not load" action={retry}>
      {error.message}
    </Notice>
  );
}

interface LoadedProps<Data> {
  query: UseQueryResult<Data>;
  lines?: number;
  children: (data: Data) => ReactNode;
}

/** Shows a query's data, or its loading or failed state. Data that fails to refresh stays on screen. */
export function Loaded<Data>({ query, lines, children }: LoadedProps<Data>) {
  if (query.data !== undefined) return children(query.data);
  if (query.error) return <LoadFailed error={query.error} onRetry={() => query.refetch()} />;
  return <Loading lines={lines} />;
}
