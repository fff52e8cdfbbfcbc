import { IconClipboardCheck, IconHandFinger, IconMessage, IconWaveSine } from "@tabler/icons-react";
import type { Span } from "@/features/player/playhead";
import { RangeAction } from "@/features/player/RangeControls";
import type { Case } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { useUrlState } from "@/lib/url-state";
import type { CaseData } from "./use-case-data";

/** What a range chosen on the case's timeline leads to. */
export function CaseRangeActions({ kase, data, span }: { kase: Case; data: CaseData; span: Span }) {
  const { isStaff, person } = useSession();
  const [, change] = useUrlState();
  const page = (name: string) => `/cases/${kase.id}/${name}?from=${span.start}&to=${span.end}`;
  const isInvolved = isStaff || kase.can_edit || kase.participants.includes(person.id);
  return (
    <>
      {isInvolved && (
        <RangeAction icon={IconMessage} onClick={() => change({ tab: "discussion", comment: "new", page: null })}>
          Comment
        </RangeAction>
      )}
      {isInvolved && (
        <RangeAction icon={IconClipboardCheck} to={page("review")}>
          {isStaff ? "Review" : "Ask for a review"}
        </RangeAction>
      )}
      {data.steadiness.data?.measurable && (
        <RangeAction icon={IconWaveSine} to={page("steadiness")}>
          Steadiness
        </RangeAction>
      )}
      {data.mayMarkSteps && (
        <RangeAction icon={IconHandFinger} onClick={() => change({ steps: "range" })}>
          I did this
        </RangeAction>
      )}
    </>
  );
}
