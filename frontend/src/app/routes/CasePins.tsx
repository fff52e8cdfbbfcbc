import type { Player } from "@/features/player/player";
import { MarkRow } from "@/features/player/timeline/MarkRow";
import { useComments } from "@/features/reviews/api";
import type { Case } from "@/lib/api/schema";
import { useUrlState } from "@/lib/url-state";

/** The comments, as a row of the timeline. */
export function CasePins({ kase, player }: { kase: Case; player: Player }) {
  const [, change] = useUrlState();
  const marks = (useComments(kase.id).data ?? []).flatMap(({ id, start, end, text }) =>
    start === null ? [] : [{ id, start, end, text: text || "A deleted comment" }],
  );
  return (
    <MarkRow
      name="Comments"
      player={player}
      marks={marks}
      onOpen={({ id }) => change({ tab: "discussion", comment: id })}
    />
  );
}
