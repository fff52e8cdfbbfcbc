import { Button, Stack, Text } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { useState } from "react";
import { useBlocker } from "react-router";
import { Confirmation } from "@/components/Confirmation";
import type { Marking, Recording } from "@/lib/api/schema";
import { saveMarks } from "./api";
import { isBackwards, type Mark, uncovers } from "./marks";

export interface Draft {
  marks: Mark[];
  /** Of the saved marks that it began from. */
  revision: string;
}

interface SavingProps {
  recording: Recording;
  marking: Marking;
  draft: Draft | null;
  /** A range has a start and no end yet. */
  isUnfinished: boolean;
  onDone: () => void;
}

export function Saving({ recording, marking, draft, isUnfinished, onDone }: SavingProps) {
  const [asked, setAsked] = useState<"save" | "clear" | null>(null);
  const blocker = useBlocker(({ currentLocation: from, nextLocation: to }) => !!draft && from.pathname !== to.pathname);
  useWindowEvent("beforeunload", (event) => draft && event.preventDefault());
  const saved = marking.marks;
  const { marks, revision } = draft ?? { marks: saved, revision: marking.revision };
  const isUncovering = uncovers(saved, marks);
  // What is on the screen while marks wait is not what would be cleared.
  const mayClear = recording.needs_clearing && !recording.is_blanking && !marking.is_blanking && !isUncovering;
  const obstacle =
    (revision !== marking.revision && "Someone has changed the marks meanwhile. Discard yours to see theirs.") ||
    (isUnfinished && "End the range that you started, or drop it with Esc.") ||
    (marks.some(isBackwards) && "A mark must end after it starts.");
  const save = () => saveMarks(recording.id, { marks, revision, clear: asked === "clear" }).then(onDone);
  return (
    <Stack gap={6}>
      {obstacle && <Text size="xs">{obstacle}</Text>}
      {mayClear && (
        <Button disabled={!!obstacle} onClick={() => setAsked("clear")}>
          {draft && marks.length > 0 ? "Blank and clear…" : "Clear the footage…"}
        </Button>
      )}
      {draft && (
        <>
          <Button variant={mayClear ? "default" : "filled"} disabled={!!obstacle} onClick={() => setAsked("save")}>
            {mayClear ? "Blank without clearing…" : "Save the marks…"}
          </Button>
          <Button variant="subtle" color="gray" size="xs" onClick={onDone}>
            Discard the changes
          </Button>
        </>
      )}
      {asked === "clear" && (
        <Confirmation title="Clear this video?" verb="Clear" color="sea" action={save} onClose={() => setAsked(null)}>
          By clearing it you state that you have watched this video, and that {marks.length > 0 && "outside the marks "}
          it shows no face, name or anything else that identifies a patient. Everyone who can open the case can then
          watch it{draft && ", as soon as it is blanked"}.
        </Confirmation>
      )}
      {asked === "save" && (
        <Confirmation title="Save the marks?" verb="Save" color="sea" action={save} onClose={() => setAsked(null)}>
          Until the blanked copies are made, only the uploader and admins can watch this video. A patient’s case stops
          being a reference. The original stays as it is.
          {isUncovering && " These marks uncover footage, so a patient’s video must be watched and cleared again."}
        </Confirmation>
      )}
      {blocker.state === "blocked" && (
        <Confirmation
          title="Leave without saving?"
          verb="Leave"
          leavesPage
          action={() => Promise.resolve(blocker.proceed())}
          onClose={() => blocker.state === "blocked" && blocker.reset()}
        >
          Your marks are not saved, and nothing of them is blanked.
        </Confirmation>
      )}
    </Stack>
  );
}
