import { Badge, Box, Button, Group, NativeSelect, Paper, Stack, Text, Title, UnstyledButton } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { IconChevronDown, IconChevronRight, IconPlus } from "@tabler/icons-react";
import { Loaded } from "@/components/Loaded";
import { Page } from "@/components/Page";
import { api, byId, unwrap } from "@/lib/api/client";
import type { Rubric } from "@/lib/api/schema";
import { formatCount } from "@/lib/format";
import { useUrlState } from "@/lib/url-state";
import { useRubrics, useRubricVersions } from "./api";
import { Anchors } from "./RatingForm";
import { RubricDialog } from "./RubricDialog";

export function Rubrics() {
  const rubrics = useRubrics();
  const [query, change] = useUrlState();
  const edited = rubrics.data?.find(({ id }) => id === query.get("edit"));
  const add = (
    <Button leftSection={<IconPlus size={16} />} onClick={() => change({ edit: "new" })}>
      New rubric
    </Button>
  );
  return (
    <Page title="Rubrics" summary="A change makes a new version. Old ratings keep theirs." actions={add} width={960}>
      <Paper withBorder className="rows">
        <Loaded query={rubrics}>{(all) => all.map((rubric) => <RubricRow key={rubric.id} rubric={rubric} />)}</Loaded>
      </Paper>
      {(edited || query.get("edit") === "new") && (
        <RubricDialog rubric={edited} onClose={() => change({ edit: null })} />
      )}
    </Page>
  );
}

function RubricRow({ rubric }: { rubric: Rubric }) {
  const { id, name, version, items, retired } = rubric;
  const [query, change] = useUrlState();
  const isOpen = query.get("rubric") === id;
  const Chevron = isOpen ? IconChevronDown : IconChevronRight;
  const retiring = useMutation({
    mutationFn: () => unwrap(api.PATCH("/api/v1/rubrics/{id}/", { ...byId(id), body: { retired: !retired } })),
  });
  return (
    <Box p="10px 16px" role="group" aria-label={name}>
      <Group gap="xs" wrap="nowrap">
        <UnstyledButton
          flex={1}
          aria-expanded={isOpen}
          onClick={() => change({ rubric: isOpen ? null : id, version: null })}
        >
          <Text span size="sm" fw={600} mr={8}>
            <Chevron size={13} /> {name}
          </Text>
          <Text span size="xs" c="dimmed">
            Version {version} · {formatCount(items.length, "item")}
          </Text>
        </UnstyledButton>
        {retired && <Badge color="gray">Retired</Badge>}
        <Button size="xs" variant="default" onClick={() => retiring.mutate()} loading={retiring.isPending}>
          {retired ? "Use again" : "Retire"}
        </Button>
        <Button size="xs" variant="default" onClick={() => change({ edit: id })}>
          Edit
        </Button>
      </Group>
      {isOpen && <Versions id={id} />}
    </Box>
  );
}

function Versions({ id }: { id: string }) {
  const [query, change] = useUrlState();
  return (
    <Loaded query={useRubricVersions(id)}>
      {(versions) => {
        const shown = versions.find(({ number }) => String(number) === query.get("version")) ?? versions[0]!;
        return (
          <Stack gap="sm" mt="sm">
            {versions.length > 1 && (
              <NativeSelect
                label="Version"
                w={100}
                data={versions.map(({ number }) => String(number))}
                value={String(shown.number)}
                onChange={({ target }) => change({ version: target.value })}
              />
            )}
            {shown.items.map((item) => (
              <div key={item.name}>
                <Title order={2} size="h3">
                  {item.name} ({item.low} to {item.high})
                </Title>
                <Anchors item={item} />
              </div>
            ))}
            <Text size="xs">{shown.credit}</Text>
          </Stack>
        );
      }}
    </Loaded>
  );
}
