import { IconLock } from "@tabler/icons-react";
import { Notice } from "@/components/Notice";
import type { Player } from "@/features/player/player";
import { CaseRatings } from "@/features/reviews/CaseRatings";
import { Comments } from "@/features/reviews/Comments";
import type { Case } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { useStore } from "@/lib/store";

interface DiscussionProps {
  kase: Case;
  player: Player;
}

export function CaseDiscussion({ kase, player }: DiscussionProps) {
  return (
    <div className="rows">
      <CaseComments kase={kase} player={player} />
      <CaseRatings caseId={kase.id} />
    </div>
  );
}

export function CaseComments({ kase, player: { playhead, selection } }: DiscussionProps) {
  const { person } = useSession();
  const span = useStore(selection, ({ span }) => span);
  const time = useStore(playhead, ({ time, playing }) => (playing ? Math.floor(time) : time));
  if (!kase.can_edit && !kase.participants.includes(person.id)) {
    return (
      <Notice icon={IconLock} title="Comments are private">
        What is said of a reference case is for faculty and those who took part.
      </Notice>
    );
  }
  return <Comments caseId={kase.id} place={span ?? { start: time, end: null }} onWrite={() => playhead.pause()} />;
}
