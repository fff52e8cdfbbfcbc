import { Button, Group, Text } from "@mantine/core";
import { useUrlState } from "@/lib/url-state";

const PAGE_SIZE = 50;

/** The page of a list that the address asks for. */
export function usePaging() {
  const [query] = useUrlState();
  const wanted = Number(query.get("page"));
  const page = Number.isSafeInteger(wanted) && wanted > 1 ? wanted : 1;
  return { limit: PAGE_SIZE, offset: (page - 1) * PAGE_SIZE };
}

export function Pager({ hasNext }: { hasNext: boolean }) {
  const [, change] = useUrlState();
  const page = usePaging().offset / PAGE_SIZE + 1;
  if (page === 1 && !hasNext) return null;
  const turnTo = (next: number) => change({ page: next > 1 ? String(next) : null });
  return (
    <Group justify="center" my="sm">
      <Button variant="default" size="xs" disabled={page === 1} onClick={() => turnTo(page - 1)}>
        Previous
      </Button>
      <Text size="sm" c="dimmed">
        Page {page}
      </Text>
      <Button variant="default" size="xs" disabled={!hasNext} onClick={() => turnTo(page + 1)}>
        Next
      </Button>
    </Group>
  );
}
