import { Box, Group, Input, Select, SimpleGrid, Stack, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { IconX } from "@tabler/icons-react";
import { useRef } from "react";
import { useNavigate } from "react-router";
import { Form } from "@/components/Form";
import { IconButton } from "@/components/IconButton";
import { participantsNamed, PersonInput } from "@/components/PersonInput";
import { createCase } from "@/features/cases/api";
import { useGuide } from "@/features/guide/api";
import { byCase } from "@/features/uploads/batches";
import { arrivalsOf } from "@/features/uploads/FileChoice";
import { FileDrop, PageDrop } from "@/features/uploads/FileDrop";
import { uploads } from "@/features/uploads/uploads";
import { asOptions, useProcedures } from "@/lib/api/directory";
import { useSession } from "@/lib/api/session";
import { formatBytes, formatCount } from "@/lib/format";

interface NewCasesProps {
  files: File[];
  onFiles: (files: File[]) => void;
  initial: { procedure: string | null; date: string };
}

/** The form for several cases at once, with a row for each. */
export function NewCases({ files, onFiles, initial }: NewCasesProps) {
  const { isAdmin, isStaff } = useSession();
  const navigate = useNavigate();
  const form = useForm({
    initialValues: { ...initial, titles: new Map<string, string>(), names: new Map<string, string>() },
  });
  const { procedure, titles, names } = form.values;
  const guide = useGuide(procedure ?? undefined, { enabled: isStaff && procedure !== null }).data;
  const cases = [...byCase(files)];
  // Not the file's name, which may hold a patient's.
  const numbered = (index: number) => `Case ${(guide?.cases ?? 0) + index + 1}`;
  const made = useRef(new Set<string>()); // so that a second try after a failure adds none twice

  function add(added: File[]) {
    onFiles([
      ...files.filter((file) => !added.some(({ name, size }) => name === file.name && size === file.size)),
      ...added,
    ]);
  }

  async function save({ date }: typeof form.values) {
    const empty = files.find(({ size }) => size === 0);
    if (empty || files.length === 0) throw new Error(empty ? `${empty.name} is empty.` : "Choose at least one file.");
    const people = await participantsNamed(
      cases.map(([key]) => names.get(key) ?? ""),
      isAdmin,
    );
    for (const [index, [key, own]] of cases.entries()) {
      if (made.current.has(key)) continue;
      const title = titles.get(key)?.trim() || numbered(index);
      const { id } = await createCase({ title, date, procedure, participants: people[index] });
      made.current.add(key);
      uploads.add(id, arrivalsOf({ files: own }));
    }
    await navigate(procedure ? `/?procedure=${procedure}` : "/", { replace: true });
  }

  return (
    <Form
      form={form}
      save={save}
      submitLabel={cases.length > 0 ? `Upload ${formatCount(cases.length, "case")}` : "Upload"}
      onCancel={() => void navigate("/")}
      leavesPage
    >
      <FileDrop onFiles={add} compact={files.length > 0} />
      <PageDrop onFiles={add} prompt="Drop the files to add them" />
      <Input.Description>
        Each file becomes a case. Files with the same name, such as 3.mp4 and 3.csv, share one.
      </Input.Description>
      <Stack gap="xs">
        {cases.map(([key, own], index) => (
          <Group key={key} gap="4px 8px" role="group" aria-label={own[0]!.name}>
            <Box flex="1 1 220px" miw={0}>
              <Text size="sm" truncate>
                {own.map(({ name }) => name).join(", ")}
              </Text>
              <Text size="xs" c="dimmed">
                {formatBytes(own.reduce((sum, { size }) => sum + size, 0))}
              </Text>
            </Box>
            <Group gap={8} wrap="nowrap" flex="1 1 360px">
              <TextInput
                flex={2}
                aria-label="Title"
                placeholder={numbered(index)}
                maxLength={200}
                value={titles.get(key) ?? ""}
                onChange={({ target }) => form.setFieldValue("titles", new Map(titles).set(key, target.value))}
              />
              {isStaff && (
                <PersonInput
                  flex={3}
                  aria-label="Who operated"
                  value={names.get(key) ?? ""}
                  onChange={(name) => form.setFieldValue("names", new Map(names).set(key, name))}
                />
              )}
              <IconButton
                label={`Remove ${own[0]!.name}`}
                icon={IconX}
                onClick={() => onFiles(files.filter((file) => !own.includes(file)))}
              />
            </Group>
          </Group>
        ))}
      </Stack>
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
        <Select
          label="Procedure"
          placeholder="Decide later"
          data={asOptions(useProcedures().data)}
          clearable
          allowDeselect={false}
          {...form.getInputProps("procedure")}
        />
        <TextInput label="Date" type="date" max="9999-12-31" required {...form.getInputProps("date")} />
      </SimpleGrid>
    </Form>
  );
}
