import { Anchor, Progress, Text } from "@mantine/core";
import { Link } from "react-router";
import { Section } from "@/components/Section";
import type { StreamVideo, VideoSummary } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { formatCount, formatDuration } from "@/lib/format";
import { BASES, whyNoSummary } from "./wording";

const NONE_FOUND = "The detector found no tool in this video. It knows only those that it was trained on.";

interface VideoPanelProps {
  /** The main stream. */
  video: StreamVideo;
  procedure: string | null;
}

/** What the scan of the video found, in words, and why it has no tools if it has none. */
export function VideoPanel({ video, procedure }: VideoPanelProps) {
  const { isStaff } = useSession();
  const { summary, state, progress, tools_message } = video;
  return (
    <>
      <Section title="Key moments">
        {summary && <KeyMoments summary={summary} />}
        {(!summary || state !== "ready") && (
          <Text size="sm" c="dimmed" mt={4}>
            {summary && state === "waiting" ? "These may change, as the video is being scanned." : whyNoSummary(video)}
          </Text>
        )}
        {!summary && progress !== null && (
          <Progress size={4} mt={8} value={progress * 100} aria-label="Scan of the video" />
        )}
      </Section>
      {summary && !summary.tools?.length && (
        <Section title="Tools">
          <Text size="sm" c="dimmed" mt={4}>
            {summary.tools ? NONE_FOUND : (tools_message ?? "Following the tools…")}{" "}
            {isStaff && procedure && state === "ready" && (
              <Anchor component={Link} to={`/procedures/${procedure}`} inherit>
                Open the procedure
              </Anchor>
            )}
          </Text>
        </Section>
      )}
    </>
  );
}

const secondsIn = (spans: VideoSummary["key_moments"]) => spans.reduce((sum, { start, end }) => sum + end - start, 0);

function KeyMoments({ summary }: { summary: VideoSummary }) {
  const { key_frames, key_frame_basis, key_moments, signal_loss, duration, tools } = summary;
  const excuse = tools ? "as the detector seldom found a tool" : "as there is no tool detector";
  const reason = [BASES[key_frame_basis].reason, key_frame_basis === "image motion" && excuse].filter(Boolean);
  return (
    <>
      <Text size="sm" mt={4}>
        {key_frames.length > 0
          ? `The busiest stretches take ${formatDuration(secondsIn(key_moments))} of the video’s ${formatDuration(duration)}, and are shaded in the key frames’ row.`
          : "There are none."}
      </Text>
      {key_frames.length > 0 && (
        <Text size="sm" c="dimmed" mt={2}>
          They rest on {formatCount(key_frames.length, "key frame")}, chosen {reason.join(", ")}.
        </Text>
      )}
      {signal_loss.length > 0 && (
        <Text size="sm" c="dimmed" mt={2}>
          The video has no signal for {formatDuration(secondsIn(signal_loss))}, which is left out.
        </Text>
      )}
    </>
  );
}
