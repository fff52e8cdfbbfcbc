import { Button } from "@mantine/core";
import { IconTags, IconVideo } from "@tabler/icons-react";
import { Link } from "react-router";
import { Loaded } from "@/components/Loaded";
import { Notice } from "@/components/Notice";
import { NotAllowed } from "@/components/Refusals";
import { useDraft } from "@/features/editor/api";
import { useProcedures } from "@/lib/api/directory";
import type { Case, Track } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { useUrlState } from "@/lib/url-state";
import { LabelWorkspace } from "./LabelWorkspace";
import type { CaseData } from "./use-case-data";
import { WithCase } from "./WithCase";

export function LabelPage() {
  if (!useSession().isStaff) return <NotAllowed who="faculty and admins" />;
  return <WithCase>{(kase, data) => <ChosenTrack kase={kase} data={data} />}</WithCase>;
}

function linkTo(path: string, words: string) {
  return (
    <Button component={Link} to={path} variant="default">
      {words}
    </Button>
  );
}

function ChosenTrack({ kase, data }: { kase: Case; data: CaseData }) {
  const { id: member, isAdmin } = useSession();
  const [query] = useUrlState();
  const procedures = useProcedures();
  const track = data.tracks.find(({ id }) => id === query.get("track")) ?? data.tracks[0];
  const back = linkTo(`/cases/${kase.id}`, "Go to the case");

  if (!kase.procedure) {
    return (
      <Notice icon={IconTags} title="This case has no procedure" action={back}>
        The labels come from the procedure. Edit the case to choose one.
      </Notice>
    );
  }
  if (!kase.duration) {
    return (
      <Notice icon={IconVideo} title="Nothing to label yet" action={back}>
        {kase.status === "processing"
          ? "The editor opens here as soon as the first file is read."
          : "Add a video or kinematics to this case first."}
      </Notice>
    );
  }
  if (track?.labels.length) return <OpenDraft key={`${member} ${track.id}`} kase={kase} data={data} track={track} />;
  return (
    <Loaded query={procedures}>
      {() => (
        <Notice
          icon={IconTags}
          title="There are no labels to choose from"
          action={isAdmin ? linkTo(`/procedures/${kase.procedure}/edit`, "Edit the procedure") : back}
        >
          An admin adds tracks and their labels to the procedure, {kase.procedure_name}.
        </Notice>
      )}
    </Loaded>
  );
}

function OpenDraft({ kase, data, track }: { kase: Case; data: CaseData; track: Track }) {
  return (
    <Loaded query={useDraft(kase.id, track.id)} lines={8}>
      {(draft) => <LabelWorkspace kase={kase} data={data} track={track} draft={draft} />}
    </Loaded>
  );
}
