import { Button, Checkbox, Menu, Paper, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { IconPlus } from "@tabler/icons-react";
import { useState } from "react";
import { useNavigate, useSearchParams } from "react-router";
import { Form } from "@/components/Form";
import { Loaded } from "@/components/Loaded";
import { Page } from "@/components/Page";
import { ApiError } from "@/lib/api/client";
import type { Procedure, ProcedureOptions, ProcedureTemplate, TemplateTrack } from "@/lib/api/schema";
import { saveProcedure } from "./api";
import { combine, type Draft, draftOf, newTrack, toRequest } from "./drafts";
import { readProcedure, useLabelsInUse, useProcedureOptions } from "./editing";
import { TemplateChoice } from "./TemplateChoice";
import { TrackFields } from "./TrackFields";

const CHANGED_MEANWHILE =
  "Someone else changed this procedure while you were editing. The form now has their changes as well as yours: " +
  "look it over, and save again.";

export function ProcedureForm({ procedure }: { procedure?: Procedure }) {
  const [query] = useSearchParams();
  const chosen = query.get("template");
  return (
    <Loaded query={useProcedureOptions()}>
      {(options) => {
        if (!procedure && !chosen) return <TemplateChoice options={options} />;
        const template = options.templates.find(({ name }) => name === chosen);
        return <Editor key={chosen} procedure={procedure} template={template} options={options} />;
      }}
    </Loaded>
  );
}

function newDraft(template: ProcedureTemplate | undefined, options: ProcedureOptions): Draft {
  if (!template) return { name: "", involves_patient: true, tracks: [newTrack([], options)] };
  const { name, involves_patient, tracks } = template;
  return { name, involves_patient, tracks: tracks.map((track) => newTrack([], options, track)) };
}

interface EditorProps {
  procedure: Procedure | undefined;
  template: ProcedureTemplate | undefined;
  options: ProcedureOptions;
}

function Editor({ procedure, template, options }: EditorProps) {
  const navigate = useNavigate();
  // What the edits were made from, which must not follow when the procedure is fetched again.
  const [base, setBase] = useState(procedure);
  const [initialValues] = useState(() => (procedure ? draftOf(procedure) : newDraft(template, options)));
  const form = useForm<Draft>({ initialValues });
  const uses = useLabelsInUse(procedure?.id).data;
  const { tracks } = form.values;
  const show = (id = "") => void navigate(`/procedures/${id}`, { replace: true });
  const addTrack = (from?: TemplateTrack) => form.insertListItem("tracks", newTrack(tracks, options, from));

  async function save(draft: Draft) {
    try {
      return await saveProcedure(base?.id, { ...draft, tracks: draft.tracks.map(toRequest), revision: base?.revision });
    } catch (error) {
      if (!base || !(error instanceof ApiError) || error.status !== 409) throw error;
      const theirs = await readProcedure(base.id);
      form.setValues(combine(draftOf(base), form.getValues(), draftOf(theirs)));
      setBase(theirs);
      throw new Error(CHANGED_MEANWHILE, { cause: error });
    }
  }

  return (
    <Page
      title={procedure ? `Edit ${procedure.name}` : "Add a procedure"}
      summary={procedure && "A renamed label keeps its timelines, models and results."}
      width={900}
    >
      <Form form={form} save={save} onSaved={({ id }) => show(id)} onCancel={() => show(procedure?.id)}>
        <Paper withBorder p="md">
          <TextInput
            label="Name"
            description="The simulator, laparoscopic and robotic forms of an operation are three procedures."
            required
            maxLength={200}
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
        <Text size="sm" c="dimmed">
          {tracks.length > 0
            ? "A track divides a case’s time, and each moment has at most one of its labels. One track is enough to begin."
            : "With no track there is nothing to label. Cases still get their metrics, key frames and steadiness."}
        </Text>
        {tracks.map((track, index) => (
          <TrackFields
            key={track.row}
            index={index}
            tracks={tracks}
            options={options}
            uses={uses}
            onChange={(changed) => form.replaceListItem("tracks", index, changed)}
            onRemove={() => form.removeListItem("tracks", index)}
          />
        ))}
        <div>
          <Menu position="top-start" withInitialFocusPlaceholder={false} withinPortal={false}>
            <Menu.Target>
              <Button variant="default" leftSection={<IconPlus size={16} />}>
                Add a track
              </Button>
            </Menu.Target>
            <Menu.Dropdown>
              <Menu.Item onClick={() => addTrack()}>An empty track</Menu.Item>
              <Menu.Label>From a template</Menu.Label>
              {options.templates.flatMap(({ name, tracks }) =>
                tracks.map((track) => (
                  <Menu.Item key={name + track.name} onClick={() => addTrack(track)}>
                    {name}
                  </Menu.Item>
                )),
              )}
            </Menu.Dropdown>
          </Menu>
        </div>
      </Form>
      <datalist id="label-colours">
        {options.colours.map((colour) => (
          <option key={colour} value={colour} />
        ))}
      </datalist>
    </Page>
  );
}
