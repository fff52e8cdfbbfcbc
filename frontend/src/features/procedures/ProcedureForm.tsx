import { Button, Checkbox, ColorInput, Group, NativeSelect, Paper, Stack, TextInput } from "@mantine/core";
import { useForm, type UseFormReturnType } from "@mantine/form";
import { randomId } from "@mantine/hooks";
import { IconPlus, IconTrash, IconX } from "@tabler/icons-react";
import { useNavigate } from "react-router";
import { Form } from "@/components/Form";
import { IconButton } from "@/components/IconButton";
import { Page } from "@/components/Page";
import type { Label, Procedure, Track } from "@/lib/api/schema";
import { capitalize } from "@/lib/format";
import { saveProcedure } from "./api";

const KINDS: Track["kind"][] = ["maneuver", "gesture", "phase", "other"];

/** A row that is not saved yet has a key in place of an id. */
type Draft<Row> = Omit<Row, "id"> & { id?: string; key?: string };
type TrackDraft = Draft<Omit<Track, "labels">> & { labels: Draft<Label>[] };
type Values = { name: string; involves_patient: boolean; tracks: TrackDraft[] };

const newLabel = (): Draft<Label> => ({ key: randomId(), name: "", description: "", colour: "" });

function newTrack(others: TrackDraft[]): TrackDraft {
  const kind = KINDS.find((candidate) => others.every((other) => other.kind !== candidate)) ?? "other";
  return { key: randomId(), name: kind === "other" ? "" : kind, kind, labels: [newLabel()] };
}

const isBlank = ({ id, name, description }: Draft<Label>) => !id && !name.trim() && !description.trim();

export function ProcedureForm({ procedure }: { procedure?: Procedure }) {
  const navigate = useNavigate();
  const form = useForm<Values>({
    initialValues: {
      name: procedure?.name ?? "",
      involves_patient: procedure?.involves_patient ?? true,
      tracks: procedure?.tracks ?? [newTrack([])],
    },
  });
  const show = (id = "") => void navigate(`/procedures/${id}`, { replace: true });

  function save({ name, involves_patient, tracks }: Values) {
    const labelsOf = ({ labels }: TrackDraft) =>
      labels
        .filter((label) => !isBlank(label))
        .map(({ id, name, description, colour }) => ({ id, name, description, colour: colour || undefined }));
    const plans = tracks.map((track) => ({
      id: track.id,
      name: track.name,
      kind: track.kind,
      labels: labelsOf(track),
    }));
    return saveProcedure(procedure?.id, { name, involves_patient, tracks: plans });
  }

  return (
    <Page title={procedure ? `Edit ${procedure.name}` : "Add a procedure"} width={820}>
      <Form form={form} save={save} onSaved={({ id }) => show(id)} onCancel={() => show(procedure?.id)}>
        <Paper withBorder p="md">
          <TextInput
            label="Name"
            description="The simulator, laparoscopic and robotic forms of an operation are three procedures."
            required

            autoFocus={!procedure}
            {...form.getInputProps("name")}
          />
          <Checkbox
            label="Involves a patient"
            description="Its video is then kept to the uploader, the participants and admins until a person has cleared it."
            mt="md"
            {...form.getInputProps("involves_patient", { type: "checkbox" })}
          />
        </Paper>
        {form.values.tracks.map((track, index) => (
          <TrackFields key={track.id ?? track.key} form={form} track={track} index={index} />
        ))}
        <div>
          <Button
            variant="default"
            leftSection={<IconPlus size={16} />}
            onClick={() => form.insertListItem("tracks", newTrack(form.values.tracks))}
          >
            Add a track
          </Button>
        </div>
      </Form>
    </Page>
  );
}

function TrackFields({ form, track, index }: { form: UseFormReturnType<Values>; track: TrackDraft; index: number }) {
  const path = `tracks.${index}`;
  return (
    <Paper withBorder p="md" role="group" aria-label={`Track ${index + 1}`}>
      <Group gap={6} align="flex-end" wrap="nowrap" mb="sm">
        <TextInput label="Track" flex={1} required {...form.getInputProps(`${path}.name`)} />
        <NativeSelect
          label="Kind"
          w={130}
          data={KINDS.map((value) => ({ value, label: capitalize(value) }))}
          {...form.getInputProps(`${path}.kind`)}
        />
        <IconButton
          label="Remove this track"
          icon={IconTrash}
          size={30}
          mb={3}
          onClick={() => form.removeListItem("tracks", index)}
        />
      </Group>
      <Stack gap={6}>
        {track.labels.map((label, row) => (
          <Group key={label.id ?? label.key} gap={6} role="group" aria-label={`Label ${row + 1}`}>
            <TextInput
              aria-label="Label"
              placeholder="Label"
              size="xs"
              flex="1 1 110px"
              required={!isBlank(label)}
              autoFocus={row > 0 && !label.id}
              {...form.getInputProps(`${path}.labels.${row}.name`)}
            />
            <TextInput
              aria-label="Description"
              placeholder="Description"
              size="xs"
              flex="3 1 180px"
              {...form.getInputProps(`${path}.labels.${row}.description`)}
            />
            <ColorInput
              aria-label="Colour"
              placeholder="Automatic"
              size="xs"
              w={130}
              withEyeDropper={false}
              {...form.getInputProps(`${path}.labels.${row}.colour`)}
            />
            <IconButton
              label="Remove this label"
              icon={IconX}
              size={30}
              onClick={() => form.removeListItem(`${path}.labels`, row)}
            />
          </Group>
        ))}
      </Stack>
      <Button
        variant="subtle"
        size="compact-xs"
        mt="xs"
        leftSection={<IconPlus size={14} />}
        onClick={() => form.insertListItem(`${path}.labels`, newLabel())}
      >
        Add a label
      </Button>
    </Paper>
  );
}
