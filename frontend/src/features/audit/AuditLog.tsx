import { Button, Paper } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { IconDownload, IconHistory } from "@tabler/icons-react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Loaded } from "@/components/Loaded";
import { Notice } from "@/components/Notice";
import { Page } from "@/components/Page";
import { Pager, usePaging } from "@/components/Pager";
import { api, unwrap } from "@/lib/api/client";
import { useUrlState } from "@/lib/url-state";
import { AuditFilters } from "./AuditFilters";
import { EntryTable } from "./EntryTable";
import { filtersOf } from "./search";

export function AuditLog() {
  const [address] = useUrlState();
  const [settled] = useDebouncedValue(address, 150);
  const query = { ...filtersOf(settled), ...usePaging() };
  const entries = useQuery({
    queryKey: ["audit log", query],
    queryFn: () => unwrap(api.GET("/api/v1/audit/", { params: { query } })),
    placeholderData: keepPreviousData,
  });
  const download = (
    <Button
      component="a"
      href={`/api/v1/audit/export/?${new URLSearchParams(filtersOf(address)).toString()}`}
      download
      variant="default"
      leftSection={<IconDownload size={16} />}
    >
      Export as CSV
    </Button>
  );
  return (
    <Page
      title="Audit log"
      summary="Who viewed, downloaded, changed or deleted what. Entries cannot be edited or removed."
      actions={download}
    >
      <AuditFilters />
      <Paper withBorder>
        <Loaded query={entries} lines={8}>
          {({ results }) =>
            results.length > 0 ? (
              <EntryTable entries={results} />
            ) : (
              <Notice icon={IconHistory} title="No entry matches">
                Widen the search. The log holds no titles, so find a case by pasting its link or its whole id.
              </Notice>
            )
          }
        </Loaded>
      </Paper>
      <Pager hasNext={Boolean(entries.data?.next)} />
    </Page>
  );
}
