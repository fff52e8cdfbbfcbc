import { Button } from "@mantine/core";
import { IconArrowsLeftRight } from "@tabler/icons-react";
import { useMemo } from "react";
import { Notice } from "@/components/Notice";
import { LineUp } from "@/features/player/lining-up/LineUp";
import { sidesOf } from "@/features/player/lining-up/pairing";
import type { Player } from "@/features/player/player";
import { lineUpRecording } from "@/features/recordings/api";
import type { Case, Recording } from "@/lib/api/schema";
import { useUrlState } from "@/lib/url-state";
import type { CaseData } from "./use-case-data";

interface CaseLineUpProps {
  kase: Case;
  data: CaseData;
  player: Player;
  recording: Recording;
}

export function CaseLineUp({ kase, data, player, recording }: CaseLineUpProps) {
  const [, change] = useUrlState();
  const recordings = data.recordings.data;
  const { moved, others } = useMemo(() => sidesOf(recording, recordings ?? []), [recording, recordings]);
  const close = () => change({ lineup: null });
  if (moved.parts[0] !== recording || others.length === 0) {
    return (
      <Notice
        icon={IconArrowsLeftRight}
        title="Nothing to line up yet"
        action={<Button onClick={close}>Back to the case</Button>}
      >
        It takes two streams that have been read, such as a video and kinematics.
      </Notice>
    );
  }
  return (
    <LineUp
      caseId={kase.id}
      player={player}
      moved={moved}
      others={others}
      videos={data.videos.data ?? []}
      save={(shift) => lineUpRecording(recording.id, (recording.offset ?? 0) + shift)}
      onClose={close}
    />
  );
}
