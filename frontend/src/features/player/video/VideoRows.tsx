import { useMemo } from "react";
import type { StreamVideo, VideoSummary } from "@/lib/api/schema";
import type { Player } from "../player";
import { LaneCanvas } from "../timeline/LaneCanvas";
import { spanLane } from "../timeline/lanes";
import { Absence, Row } from "../timeline/Row";
import type { Viewport } from "../viewport";
import { ActivityRow } from "./ActivityRow";
import type { Footage } from "./api";
import { Filmstrip } from "./Filmstrip";
import { ToolRows } from "./ToolRows";
import { BASES, whyNoSummary } from "./wording";

const NO_SIGNAL = "#47525c";

interface VideoRowsProps {
  player: Player;
  /** The stream on the screen. */
  footage: Footage;
  /** The one in which tools are followed. */
  main: StreamVideo;
}

/** What the scan of the video adds to the timeline. */
export function VideoRows({ player, footage, main }: VideoRowsProps) {
  const { viewport } = player;
  const { summary } = footage.video;
  const tools = main.summary?.tools;
  if (!summary) {
    return (
      <Row name="Key frames">
        <Absence>{whyNoSummary(footage.video)}</Absence>
      </Row>
    );
  }
  return (
    <>
      {summary.key_frames.length > 0 ? (
        <Row name="Key frames" note={BASES[summary.key_frame_basis].note}>
          <Filmstrip player={player} footage={footage} summary={summary} />
        </Row>
      ) : (
        <Row name="Key frames">
          <Absence>None, as this video has no signal.</Absence>
        </Row>
      )}
      {summary.signal_loss.length > 0 && <SignalLoss summary={summary} viewport={viewport} />}
      {tools && <ToolRows tools={tools} viewport={viewport} />}
      <ActivityRow activity={summary.activity} viewport={viewport} />
    </>
  );
}

function SignalLoss({ summary, viewport }: { summary: VideoSummary; viewport: Viewport }) {
  const lane = useMemo(() => spanLane("No signal", NO_SIGNAL, summary.signal_loss), [summary]);
  return (
    <Row name="Signal loss">
      <LaneCanvas lane={lane} viewport={viewport} />
    </Row>
  );
}
