import { Badge, Box, Button, Group, Text, Title } from "@mantine/core";
import { IconTimelineEvent } from "@tabler/icons-react";
import { Link } from "react-router";
import { ExportMenu } from "@/components/ExportMenu";
import { LabelKey } from "@/components/LabelKey";
import { Notice } from "@/components/Notice";
import type { Timeline, Track } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { capitalize, formatCount, formatTimestamp } from "@/lib/format";
import { useApproval } from "./api";
import { SOURCES } from "./timeline/case-lanes";

/** Where each timeline comes from, and the key to its colours. */
export function TimelineSources({ timelines, tracks }: { timelines: Timeline[]; tracks: Track[] }) {
  if (timelines.length === 0) {
    return (
      <Notice icon={IconTimelineEvent} title="No timelines">
        Each track in the player says what it is missing.
      </Notice>
    );
  }
  return (
    <div className="rows">
      {tracks.flatMap((track) =>
        timelines
          .filter((timeline) => timeline.track === track.id)
          .map((timeline) => <Source key={track.id} timeline={timeline} track={track} />),
      )}
    </div>
  );
}

function Source({ timeline, track }: { timeline: Timeline; track: Track }) {
  const { isStaff } = useSession();
  const approval = useApproval(timeline.id);
  const used = new Set(timeline.segments.map(({ label }) => label));
  return (
    <Box px="md" py="sm" role="group" aria-label={`Source of the ${track.name} timeline`}>
      <Group gap="xs">
        <Title order={3}>{capitalize(track.name)}</Title>
        <Badge color={timeline.approved ? "green" : "gray"}>{timeline.approved ? "Approved" : "Draft"}</Badge>
        <Group gap={6} ml="auto">
          {isStaff && !timeline.approved && (
            <Button
              variant="default"
              size="xs"
              title="Vouch that it is right, so that models may learn from it"
              loading={approval.isPending}
              onClick={() => approval.mutate()}
            >
              Approve
            </Button>
          )}
          {isStaff && (
            <Button
              component={Link}
              to={`/cases/${timeline.case}/agreement?track=${track.id}`}
              variant="default"
              size="xs"
            >
              Agreement
            </Button>
          )}
          <ExportMenu path={`/api/v1/timelines/${timeline.id}/export/`}>Export</ExportMenu>
        </Group>
      </Group>
      <Text size="xs" c="dimmed" mt={4} mb={6}>
        {SOURCES[timeline.source]}: {timeline.source_name} · {formatCount(timeline.segments.length, "segment")} ·{" "}
        {formatTimestamp(timeline.created_at)}
      </Text>
      <LabelKey labels={track.labels.filter(({ name }) => used.has(name))} />
    </Box>
  );
}
