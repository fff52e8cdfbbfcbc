import { Button, Paper, Stack } from "@mantine/core";
import { IconPencil, IconTimelineEvent, IconTrash } from "@tabler/icons-react";
import { useState } from "react";
import { Link, useNavigate } from "react-router";
import { Confirmation } from "@/components/Confirmation";
import { IconButton } from "@/components/IconButton";
import { Loaded } from "@/components/Loaded";
import { Notice } from "@/components/Notice";
import { Page } from "@/components/Page";
import { revisionOf, useJobs } from "@/lib/api/jobs";
import type { Job, Procedure } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { deleteProcedure, useActiveModels } from "./api";
import { TrackCard } from "./TrackCard";

export function ProcedureDetails({ procedure }: { procedure: Procedure }) {
  const { id, name, involves_patient, tracks } = procedure;
  const { isAdmin } = useSession();
  const jobs = useJobs({ kind: "training" });
  const [isDeleting, setDeleting] = useState(false);
  const navigate = useNavigate();

  async function remove() {
    await deleteProcedure(id);
    await navigate("/procedures", { replace: true });
  }

  const actions = (
    <>
      <Button component={Link} to={`/?procedure=${id}`} variant="default" size="xs">
        Show its cases
      </Button>
      {isAdmin && (
        <>
          <Button component={Link} to="edit" variant="default" size="xs" leftSection={<IconPencil size={14} />}>
            Edit
          </Button>
          <IconButton
            label="Delete procedure"
            icon={IconTrash}
            variant="default"
            size={30}
            onClick={() => setDeleting(true)}
          />
        </>
      )}
    </>
  );
  const summary = involves_patient ? "Involves a patient, so its video must be cleared." : "Involves no patient.";
  return (
    <Page title={name} summary={summary} actions={actions} width={960}>
      {tracks.length > 0 ? (
        <Loaded query={jobs}>{(trainings) => <Tracks procedure={procedure} jobs={trainings} />}</Loaded>
      ) : (
        <Paper withBorder>
          <Notice icon={IconTimelineEvent} title="No tracks yet">
            Feedback needs a maneuver track. {isAdmin ? "Edit the procedure" : "Ask an admin"} to add one.
          </Notice>
        </Paper>
      )}
      {isDeleting && (
        <Confirmation title={`Delete ${name}?`} verb="Delete" action={remove} onClose={() => setDeleting(false)}>
          Its tracks and labels go with it. Only a procedure with no cases can be deleted.
        </Confirmation>
      )}
    </Page>
  );
}

function Tracks({ procedure, jobs }: { procedure: Procedure; jobs: Job[] }) {
  return (
    <Loaded query={useActiveModels(procedure.id, revisionOf(jobs))}>
      {(models) => (
        <Stack gap="sm">
          {procedure.tracks.map((track) => (
            <TrackCard
              key={track.id}
              track={track}
              model={models.find((model) => model.track === track.id)}
              job={jobs.find((job) => job.subject === track.id)}
            />
          ))}
        </Stack>
      )}
    </Loaded>
  );
}
