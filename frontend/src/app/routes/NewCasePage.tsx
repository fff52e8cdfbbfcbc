import { Alert, Paper, SegmentedControl, Select, Text } from "@mantine/core";
import { useForm } from "@mantine/form";
import { IconFlask } from "@tabler/icons-react";
import { useEffect, useState } from "react";
import { useLocation, useNavigate } from "react-router";
import { Form } from "@/components/Form";
import { Loaded } from "@/components/Loaded";
import { Page } from "@/components/Page";
import { createCase } from "@/features/cases/api";
import { type CaseBasics, CaseFields } from "@/features/cases/CaseFields";
import { useGuide } from "@/features/guide/api";
import { byCase, lookLikeCases } from "@/features/uploads/batches";
import { arrivalsOf, type Chosen, FileChoice } from "@/features/uploads/FileChoice";
import { uploads } from "@/features/uploads/uploads";
import { useProcedures, useRooms } from "@/lib/api/directory";
import type { Procedure } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { useUrlState } from "@/lib/url-state";
import { NewCases } from "./NewCases";

export function NewCasePage() {
  const { organization } = useSession();
  // The case page comes next, and can load while the user fills in the form.
  useEffect(() => void import("./CasePage").catch(() => {}), []);
  return (
    <Page title="New case" summary="A case is the recordings of one operation or exercise." width={720}>
      {organization.simulated && (
        <Alert color="grape" py="xs" mb="sm" icon={<IconFlask size={18} />}>
          This is the demo, whose models know only simulated cases. For real recordings, sign in to your own
          organization.
        </Alert>
      )}
      <Paper withBorder p="md">
        <Loaded query={useProcedures()}>{(procedures) => <NewCaseForm procedures={procedures} />}</Loaded>
      </Paper>
    </Page>
  );
}

function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

function NewCaseForm({ procedures }: { procedures: Procedure[] }) {
  const session = useSession();
  const navigate = useNavigate();
  const [query] = useUrlState();
  const [said, say] = useState(query.has("several") ? true : undefined);
  const dropped = useLocation().state as File[] | null;
  const rooms = useRooms(session.isAdmin).data ?? [];
  const memory = `last procedure of ${session.id}`;
  const wanted = query.get("procedure") ?? localStorage.getItem(memory);
  const usual = procedures.length === 1 ? procedures[0] : procedures.find(({ id }) => id === wanted);
  const form = useForm<CaseBasics & { chosen: Chosen; room: string }>({
    initialValues: {
      chosen: { files: dropped ?? [] },
      room: (session.isAdmin && query.get("room")) || "",
      // Not the file's name, which may hold a patient's.
      title: "",
      date: today(),
      procedure: usual?.id ?? null,
      participants: session.isStaff ? [] : [session.person.id],
    },
    validate: {
      chosen({ files }, { room }) {
        const empty = files.find(({ size }) => size === 0);
        if (empty) return `${empty.name} is empty.`;
        return files.length === 0 && !room ? "Choose at least one file." : null;
      },
    },
  });

  async function save({ chosen, room, ...fields }: typeof form.values) {
    const { id } = await createCase(room ? { ...fields, room } : fields);
    if (!room) uploads.add(id, arrivalsOf(chosen));
    if (fields.procedure) localStorage.setItem(memory, fields.procedure);
    await navigate(`/cases/${id}`, { replace: true, state: room ? chosen.files : null }); // the room view asks for their cameras
  }

  const { chosen, room, procedure, date } = form.values;
  // Whoever drops a handful of files on a procedure with no cases is following the guide.
  const isFirst = useGuide(usual?.id, { enabled: session.isStaff && usual !== undefined }).data?.cases === 0;
  const areSeveral = !room && (said ?? (lookLikeCases(chosen.files) || (isFirst && byCase(chosen.files).size > 3)));
  const choice = !room && (
    <SegmentedControl
      fullWidth
      mb="sm"
      aria-label="How many cases"
      data={["One case", "Several cases"]}
      value={areSeveral ? "Several cases" : "One case"}
      onChange={(value) => say(value === "Several cases")}
    />
  );
  if (areSeveral) {
    return (
      <>
        {choice}
        <NewCases
          files={chosen.files}
          onFiles={(files) => form.setFieldValue("chosen", { files })}
          initial={{ procedure: procedure ?? null, date: date ?? today() }}
        />
      </>
    );
  }
  return (
    <>
      {choice}
      <Form
        form={form}
        save={save}
        submitLabel={form.values.room ? "Continue" : "Upload"}
        onCancel={() => void navigate("/")}
        leavesPage
      >
        {rooms.length > 0 && (
          <Select
            label="Recorded by"
            data={[
              { value: "", label: "An endoscope or instruments" },
              ...rooms.map(({ id, name }) => ({ value: id, label: `The cameras of ${name}` })),
            ]}
            allowDeselect={false}
            {...form.getInputProps("room")}
          />
        )}
        {form.values.room ? (
          <Text size="sm" c="dimmed">
            {form.values.chosen.files.length > 0
              ? "Next, you say which camera each file is from."
              : "Next, you give each camera its video or detections."}{" "}
            Only admins can see room footage.
          </Text>
        ) : (
          <FileChoice
            value={form.values.chosen}
            onChange={(chosen) => form.setFieldValue("chosen", chosen)}
            error={form.errors.chosen}
          />
        )}
        <CaseFields form={form} />
      </Form>
    </>
  );
}
