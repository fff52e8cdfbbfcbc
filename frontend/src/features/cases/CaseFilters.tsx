import { Button, Checkbox, Group, Popover, Select, Stack, TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { IconAdjustmentsHorizontal, IconSearch } from "@tabler/icons-react";
import { type ComponentProps, useState } from "react";
import { asOptions, usePeople, useProcedures, useRooms } from "@/lib/api/directory";
import { useSession } from "@/lib/api/session";
import { useUrlState } from "@/lib/url-state";

const MORE = ["tag", "date_from", "date_to", "is_reference"] as const;
const FILTERS = ["search", "procedure", "participant", "room", "unassigned", ...MORE] as const;

type Filter = (typeof FILTERS)[number];

/** The case list's filters, which live in the address under the API's names. */
export function useCaseFilters() {
  const [query, change] = useUrlState();
  const values: Partial<Record<Filter, string>> = {};
  for (const name of FILTERS) values[name] = query.get(name) || undefined;
  return {
    values,
    query: {
      ...values,
      is_reference: values.is_reference === "true" || undefined,
      unassigned: values.unassigned === "true" || undefined,
    },
    isFiltered: Object.values(values).some(Boolean),
    set: (name: Filter, value: string | null) => change({ [name]: value, page: null }),
    clear: () => change(Object.fromEntries([...FILTERS, "page"].map((name) => [name, null]))),
  };
}

export function CaseFilters() {
  const { values, isFiltered, set, clear } = useCaseFilters();
  const { isStaff, person } = useSession();
  const procedures = useProcedures().data;
  const people = usePeople().data;
  const rooms = useRooms(isStaff).data ?? [];
  const more = MORE.filter((name) => values[name]).length;
  return (
    <Group gap="xs" mb="sm" role="search">
      <TextFilter
        name="search"
        type="search"
        aria-label="Search cases"
        placeholder="Search titles, people and tags"
        leftSection={<IconSearch size={15} />}
        flex="3 1 260px"
      />
      <Select
        aria-label="Procedure"
        placeholder="Any procedure"
        data={asOptions(procedures)}
        value={values.procedure ?? null}
        onChange={(value) => set("procedure", value)}
        clearable
        flex="1 1 150px"
      />
      <Select
        aria-label="Person"
        placeholder="Anyone"
        data={isStaff ? asOptions(people) : [{ value: person.id, label: "My cases" }]}
        value={values.participant ?? null}
        onChange={(value) => set("participant", value)}
        searchable={isStaff}
        limit={100}
        clearable
        flex="1 1 150px"
      />
      {rooms.length > 0 && (
        <Select
          aria-label="Room"
          placeholder="Any room"
          data={asOptions(rooms)}
          value={values.room ?? null}
          onChange={(value) => set("room", value)}
          clearable
          flex="1 1 120px"
        />
      )}
      {isStaff && (
        <Button
          variant={values.unassigned ? "light" : "default"}
          aria-pressed={Boolean(values.unassigned)}
          title="Cases with no procedure, or with no participants"
          onClick={() => set("unassigned", values.unassigned ? null : "true")}
        >
          Unassigned
        </Button>
      )}
      <Popover position="bottom-end" shadow="md" width={260} trapFocus returnFocus>
        <Popover.Target>
          <Button variant={more ? "light" : "default"} leftSection={<IconAdjustmentsHorizontal size={15} />}>
            More filters{more > 0 && ` (${more})`}
          </Button>
        </Popover.Target>
        <Popover.Dropdown>
          <Stack gap="xs">
            <TextFilter name="tag" label="Tag" />
            <TextFilter name="date_from" type="date" label="From" max="9999-12-31" />
            <TextFilter name="date_to" type="date" label="To" max="9999-12-31" />
            <Checkbox
              label="Reference cases only"
              mt={4}
              checked={values.is_reference === "true"}
              onChange={(event) => set("is_reference", event.target.checked ? "true" : null)}
            />
          </Stack>
        </Popover.Dropdown>
      </Popover>
      {isFiltered && (
        <Button variant="subtle" color="gray" px="xs" onClick={clear}>
          Clear
        </Button>
      )}
    </Group>
  );
}

/** Shows what is typed at once, and filters by it after a pause. */
function TextFilter({ name, ...rest }: { name: Filter } & ComponentProps<typeof TextInput>) {
  const { values, set } = useCaseFilters();
  const [draft, setDraft] = useState<string | null>(null);
  const apply = useDebouncedCallback((text: string) => set(name, text), 200);
  return (
    <TextInput
      value={draft ?? values[name] ?? ""}
      onChange={({ target }) => {
        setDraft(target.value);
        apply(target.value);
      }}
      onBlur={() => {
        apply.flush();
        setDraft(null);
      }}
      {...rest}
    />
  );
}
