import { Anchor, Progress, Text, Title } from "@mantine/core";
import { Link } from "react-router";
import { Section } from "@/components/Section";
import type { StreamVideo, ToolUse, VideoSummary } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { formatCount, formatDuration, formatPercent } from "@/lib/format";
import { HeatMap } from "./HeatMap";
import { byLabel, nameOfTool } from "./tools";
import classes from "./Video.module.css";
import { BASES, whyNoSummary } from "./wording";

interface VideoPanelProps {
  /** The main stream. */
  video: StreamVideo;
  procedure: string | null;
}

/** What the scan of the video found, in words. */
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
      {summary && (
        <Section title="Tools">
          {summary.tools ? (
            <Tools tools={summary.tools} duration={summary.duration} aspect={video.aspect ?? 4 / 3} />
          ) : (
            <Text size="sm" c="dimmed" mt={4}>
              {tools_message ?? "Following the tools…"}{" "}
              {tools_message && isStaff && procedure && state === "ready" && (
                <Anchor component={Link} to={`/procedures/${procedure}`} inherit>
                  Open the procedure
                </Anchor>
              )}
            </Text>
          )}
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
          ? `The key moments take ${formatDuration(secondsIn(key_moments))} of this ${formatDuration(duration)} video.`
          : "There are none."}
        {signal_loss.length > 0 && ` It has no signal for ${formatDuration(secondsIn(signal_loss))}.`}
      </Text>
      {key_frames.length > 0 && (
        <Text size="sm" c="dimmed" mt={2}>
          They rest on {formatCount(key_frames.length, "key frame")}, chosen {reason.join(", ")}.
        </Text>
      )}
    </>
  );
}

function Tools({ tools, duration, aspect }: { tools: ToolUse[]; duration: number; aspect: number }) {
  if (tools.length === 0) {
    return (
      <Text size="sm" c="dimmed" mt={4}>
        The detector found no tool in this video. It knows only those that it was trained on.
      </Text>
    );
  }
  return (
    <>
      <ul className={classes.tools}>
        {byLabel(tools)
          .flat()
          .map((use) => (
            <li key={nameOfTool(use)}>
              <HeatMap use={use} aspect={aspect} />
              <div>
                <Title order={3}>{nameOfTool(use)}</Title>
                <Text size="sm">
                  In view for {formatDuration(use.seconds_in_view)} ({formatPercent(use.seconds_in_view / duration)})
                </Text>
                <Text size="sm" c="dimmed">
                  Travelled {use.travel_widths.toFixed(use.travel_widths < 100 ? 1 : 0)} image widths
                </Text>
              </div>
            </li>
          ))}
      </ul>
      <Text size="xs" c="dimmed">
        A map is brighter where its tool spent more time. Travel includes the camera’s own motion, so no advice rests on
        it.
      </Text>
    </>
  );
}
