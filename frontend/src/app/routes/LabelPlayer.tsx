import { useMemo } from "react";
import { Loaded } from "@/components/Loaded";
import { usePreview } from "@/features/editor/api";
import { EditLane } from "@/features/editor/EditLane";
import type { Editor } from "@/features/editor/editor";
import type { Segment } from "@/features/editor/edits";
import { EDITOR_SHORTCUTS } from "@/features/editor/keys";
import { Toolbar } from "@/features/editor/Toolbar";
import { CasePlayer } from "@/features/player/CasePlayer";
import type { Player } from "@/features/player/player";
import { SHORTCUTS } from "@/features/player/shortcuts";
import { LaneCanvas } from "@/features/player/timeline/LaneCanvas";
import type { Block } from "@/features/player/timeline/lanes";
import { Absence, Row } from "@/features/player/timeline/Row";
import type { Case, Label, Track } from "@/lib/api/schema";
import { capitalize } from "@/lib/format";
import { useStore } from "@/lib/store";
import type { CaseData } from "./use-case-data";

const KEYS = [...EDITOR_SHORTCUTS, ...SHORTCUTS.filter(([keys]) => keys[0] !== "↑")];

interface LabelPlayerProps {
  kase: Case;
  data: CaseData;
  track: Track;
  editor: Editor;
  player: Player;
  /** The revision to draw under the draft. */
  shown: number | null;
}

/** The player, with the editor's tools and lane in it. */
export function LabelPlayer({ kase, data, track, editor, player, shown }: LabelPlayerProps) {
  const { labels } = track;
  const name = capitalize(track.name);
  const blocks = useLabelBlocks(
    useStore(editor, (state) => state.segments),
    labels,
  );
  const preview = usePreview(editor.draft.id, shown);
  const earlier = useLabelBlocks(preview.data, labels);
  const row = (
    <>
      <Row name={name} note="Editing">
        <EditLane editor={editor} labels={labels}>
          <LaneCanvas lane={{ id: track.id, name, source: "", blocks }} viewport={player.viewport} />
        </EditLane>
      </Row>
      {shown !== null && (
        <Row name={`Revision ${shown}`} note="Preview">
          {preview.data ? (
            <LaneCanvas
              lane={{ id: "", name: `Revision ${shown}`, source: "", blocks: earlier }}
              viewport={player.viewport}
            />
          ) : (
            <Absence>{preview.error?.message ?? "Loading…"}</Absence>
          )}
        </Row>
      )}
    </>
  );
  const toolbar = useMemo(() => <Toolbar editor={editor} labels={labels} />, [editor, labels]);
  const lanes = useMemo(
    () => data.lanes.filter(({ id, blocks }) => id !== track.id && blocks.length > 0),
    [data.lanes, track.id],
  );
  return (
    <Loaded query={data.recordings} lines={8}>
      {(recordings) => (
        <CasePlayer
          caseId={kase.id}
          player={player}
          recordings={recordings}
          lanes={lanes}
          videos={data.videos}
          editor={{ shortcuts: KEYS, steps: blocks, toolbar, row }}
        />
      )}
    </Loaded>
  );
}

/** A draft's segments as the player draws them. */
function useLabelBlocks(segments: Segment[] | undefined, labels: Label[]): Block[] {
  return useMemo(() => {
    const looks = new Map(labels.map((label) => [label.id, { ...label, name: capitalize(label.name) }]));
    return (segments ?? []).map(({ start, end, label, confidence }) => {
      const { name = "", description = "", colour = "#9aa5ae" } = looks.get(label) ?? {};
      return { start, end, confidence, name, description, colour };
    });
  }, [segments, labels]);
}
