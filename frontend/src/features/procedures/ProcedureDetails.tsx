import { Button, Paper, Stack } from "@mantine/core";
import { IconPencil, IconTimelineEvent, IconTrash } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import { Link, useNavigate } from "react-router";
import { Confirmation } from "@/components/Confirmation";
import { IconButton } from "@/components/IconButton";
import { Notice } from "@/components/Notice";
import { Page } from "@/components/Page";
import type { Procedure } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { deleteProcedure } from "./api";
import { DetectorCard } from "./DetectorCard";
import { ExportTimelines } from "./ExportTimelines";
import { TrackCard } from "./TrackCard";
import { WeightsCard } from "./WeightsCard";

export function ProcedureDetails({ procedure, guide }: { procedure: Procedure; guide: ReactNode }) {
  const { id, name, involves_patient, tracks } = procedure;
  const { isAdmin } = useSession();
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
      <ExportTimelines procedure={id} />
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
      {guide}
      <Stack gap="sm">
        {tracks.map((track) => (
          <TrackCard key={track.id} track={track} />
        ))}
        {tracks.length === 0 && (
          <Paper withBorder>
            <Notice icon={IconTimelineEvent} title="No tracks yet">
              Feedback needs a phase or maneuver track. {isAdmin ? "Edit the procedure" : "Ask an admin"} to add one.
            </Notice>
          </Paper>
        )}
        <DetectorCard procedure={id} />
        <WeightsCard />
      </Stack>
      {isDeleting && (
        <Confirmation title={`Delete ${name}?`} verb="Delete" action={remove} onClose={() => setDeleting(false)}>
          Its tracks and labels go with it. Only a procedure with no cases and no detector can be deleted.
        </Confirmation>
      )}
    </Page>
  );
}
