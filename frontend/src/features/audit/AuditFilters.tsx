import { Button, Group, Pill, Select, TextInput } from "@mantine/core";
import { IconSearch } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { allRows, api } from "@/lib/api/client";
import { useUrlState } from "@/lib/url-state";
import { NO_FILTERS } from "./search";
import { ACTIONS, OUTCOMES } from "./words";

function useLogins() {
  return useQuery({
    queryKey: ["all logins"],
    queryFn: async () => [
      ...(await allRows((query) => api.GET("/api/v1/members/", { params: { query } }))),
      ...(await allRows((query) => api.GET("/api/v1/service-accounts/", { params: { query } }))),
    ],
  });
}

function optionsOf(names: Record<string, string>) {
  return Object.entries(names).map(([value, label]) => ({ value, label }));
}

export function AuditFilters() {
  const [address, change] = useUrlState();
  const logins = useLogins().data?.map(({ id, username }) => ({ value: id, label: username }));
  const set = (name: string, value: string | null) => change({ [name]: value, page: null });
  const choice = (name: string) => ({
    value: address.get(name),
    onChange: (value: string | null) => set(name, value),
    clearable: true,
    clearButtonProps: { "aria-label": `Any ${name}` },
    flex: "1 1 145px",
  });
  const text = (name: string) => ({
    value: address.get(name) ?? "",
    onChange: ({ target }: { target: HTMLInputElement }) => set(name, target.value),
  });
  const token = address.get("token");
  return (
    <Group gap="xs" mb="sm" align="flex-end" role="search" aria-label="Audit log">
      <TextInput
        label="Find"
        placeholder="A case's link, an id, or an IP address"
        leftSection={<IconSearch size={16} />}
        flex="4 1 230px"
        {...text("find")}
      />
      <Select label="Who" placeholder="Anyone" data={logins} searchable {...choice("member")} />
      <Select label="Action" placeholder="Any" data={optionsOf(ACTIONS)} {...choice("action")} />
      <Select label="Outcome" placeholder="Any" data={optionsOf(OUTCOMES)} {...choice("outcome")} />
      <TextInput label="From" type="date" flex="1 1 130px" {...text("from")} />
      <TextInput label="To" type="date" flex="1 1 130px" {...text("to")} />
      {token && <Pill mb={6}>Token {token.slice(0, 8)}</Pill>}
      {Object.keys(NO_FILTERS).some((name) => address.has(name)) && (
        <Button variant="subtle" onClick={() => change({ ...NO_FILTERS, page: null })}>
          Show all
        </Button>
      )}
    </Group>
  );
}
