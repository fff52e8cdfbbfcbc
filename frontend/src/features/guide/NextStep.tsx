import { Button, Loader } from "@mantine/core";
import { useState } from "react";
import { Link } from "react-router";
import type { Guide } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { formatCount } from "@/lib/format";
import { NamingDialog, ReferenceDialog } from "./Dialogs";
import { Prompt } from "./Prompt";
import type { Step } from "./steps";
import { TrainStep } from "./TrainStep";

interface StepProps {
  guide: Guide;
  isBusy: boolean;
  onDone: () => void;
}

interface NextStepProps extends Pick<StepProps, "onDone"> {
  step: Step;
  guide: Guide | null;
  isUploading: boolean;
}

const working = <Loader size="sm" role="img" aria-label="Working" />;

function Go({ to, children, quiet }: { to: string; children: string; quiet?: boolean }) {
  return (
    <Button component={Link} to={to} variant={quiet ? "default" : "filled"} maw={240}>
      {children}
    </Button>
  );
}

const uploading = ({ procedure }: Guide) => `/cases/new?procedure=${procedure}&several=yes`;

export function NextStep({ step, guide, isUploading, onDone }: NextStepProps) {
  if (step === "define" || !guide?.track) return <Define guide={guide} />;
  if (step === "train") return <TrainStep guide={guide} track={guide.track} />;
  const View = { upload: Upload, label: Label, name: Name, reference: Reference, look: Look }[step];
  return <View guide={guide} isBusy={isUploading || guide.busy > 0} onDone={onDone} />;
}

function Define({ guide }: { guide: Guide | null }) {
  const { isAdmin } = useSession();
  const to = guide ? `/procedures/${guide.procedure}/edit` : "/procedures/new";
  return (
    <Prompt
      title={guide ? "Give the procedure a track with labels" : "Define your first procedure"}
      action={isAdmin && <Go to={to}>{guide ? "Add the labels" : "Define a procedure"}</Go>}
    >
      {guide
        ? "They name the phases or maneuvers that a model learns to find. "
        : "Name an operation or exercise and its phases or maneuvers, or take them from a template. Maneuvra learns to find them from a few cases that you label. "}
      {!isAdmin && "Ask an admin to do this."}
    </Prompt>
  );
}

function Upload({ guide, isBusy }: StepProps) {
  if (isBusy) {
    return (
      <Prompt title="Reading the recordings" action={working}>
        You can label them as soon as they are ready.
      </Prompt>
    );
  }
  return (
    <Prompt
      title={guide.cases > 0 ? "Upload a few more cases" : "Upload about five cases"}
      action={<Go to={uploading(guide)}>Upload cases</Go>}
    >
      Video, kinematics or both, all in one drop. You will label {guide.labelled_wanted}, best of all by experienced
      people, and a model labels the rest.
    </Prompt>
  );
}

function Label({ guide }: StepProps) {
  const { labelled, labelled_wanted, to_label, track } = guide;
  const left = formatCount(labelled_wanted - labelled, labelled > 0 ? "more case" : "case");
  const action = to_label ? (
    <Go to={`/cases/${to_label}/label?track=${track}`}>{labelled > 0 ? "Label the next" : "Start labelling"}</Go>
  ) : (
    <Go to={uploading(guide)}>Upload cases</Go>
  );
  return (
    <Prompt title={`Label ${left}`} action={action}>
      Play a case, press a label’s key as its step begins, and approve the timeline.
      {labelled > 0 && ` A model learns from one kind of recording, so these count the cases with ${guide.source}.`}
    </Prompt>
  );
}

function Name({ guide }: StepProps) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Prompt title="Say who operated" action={<Button onClick={() => setOpen(true)}>Name the operators</Button>}>
        Feedback is personal, and compares someone with other people. Some of these cases name nobody.
      </Prompt>
      {isOpen && <NamingDialog cases={guide.unnamed} onClose={() => setOpen(false)} />}
    </>
  );
}

function Reference({ guide, isBusy, onDone }: StepProps) {
  const [isOpen, setOpen] = useState(false);
  const { references, references_wanted, possible_references: possible } = guide;
  const left = Math.max(references_wanted - references, 0);
  const count = left > 0 ? formatCount(left, references > 0 ? "more case" : "case") : "more cases";
  const otherwise = isBusy ? working : <Go to={uploading(guide)}>Upload cases</Go>;
  return (
    <>
      <Prompt
        title={`Mark ${count} as reference`}
        action={possible.length > 0 ? <Button onClick={() => setOpen(true)}>Choose the reference</Button> : otherwise}
      >
        Feedback says how a case differs from the reference, so choose cases that were done well.
      </Prompt>
      {isOpen && (
        <ReferenceDialog
          cases={possible}
          wanted={left}
          onClose={() => {
            setOpen(false);
            onDone();
          }}
        />
      )}
    </>
  );
}

function Look({ guide, isBusy }: StepProps) {
  const { results, results_lacking_references: lacking, to_label, model } = guide;
  const scores = (
    <Go to={`/models/${model}`} quiet>
      See the model’s scores
    </Go>
  );
  if (results.length > 0) {
    const links = results.map(({ id, title }) => <Go key={id} to={`/cases/${id}`}>{`Open ${title}`}</Go>);
    return (
      <Prompt
        title="Look at the results"
        action={
          <>
            {scores}
            {links}
          </>
        }
      >
        New cases now get a timeline and feedback by themselves. Correct and approve a timeline, and the next training
        learns from it.
        {lacking > 0 &&
          ` Nobody is compared with their own cases, so ${formatCount(lacking, "of these needs", "of these need")} more cases by other people under Reference.`}
      </Prompt>
    );
  }
  if (isBusy) {
    return (
      <Prompt title="Labelling the other cases" action={working}>
        The model is going through them.
      </Prompt>
    );
  }
  return to_label ? (
    <Prompt title="The model labelled no case" action={<Go to={`/cases/${to_label}`}>See why</Go>}>
      Each case’s page gives the reason. Label one that it passed over, and train again.
    </Prompt>
  ) : (
    <Prompt title="Upload a new case" action={<Go to={uploading(guide)}>Upload cases</Go>}>
      It gets a timeline and feedback by itself.
    </Prompt>
  );
}
