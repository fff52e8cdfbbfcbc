import { Box, Paper, Tabs, Text } from "@mantine/core";
import { useDidUpdate } from "@mantine/hooks";
import { IconListCheck, IconVideo } from "@tabler/icons-react";
import { useRef } from "react";
import { Loaded } from "@/components/Loaded";
import { Notice } from "@/components/Notice";
import { onDemand } from "@/components/on-demand";
import { useFeedback } from "@/features/feedback/api";
import { MetricsTable } from "@/features/feedback/MetricsTable";
import { JobList } from "@/features/jobs/JobList";
import { ImportLabels } from "@/features/labels/ImportLabels";
import type { Player } from "@/features/player/player";
import { TimelineSources } from "@/features/player/TimelineSources";
import { LeftOutTable } from "@/features/recordings/LeftOutTable";
import { FileDrop } from "@/features/uploads/FileDrop";
import { revisionOf } from "@/lib/api/jobs";
import type { Case } from "@/lib/api/schema";
import { useUrlState } from "@/lib/url-state";
import classes from "./CasePage.module.css";
import type { CaseData } from "./use-case-data";

const CaseDiscussion = onDemand(async () => (await import("./CaseDiscussion")).CaseDiscussion);
const RecordingList = onDemand(async () => (await import("@/features/recordings/RecordingList")).RecordingList);

interface CaseDetailsProps {
  kase: Case;
  data: CaseData;
  player: Player;
  onFiles: (files: File[]) => void;
}

/** The tables behind the answer. None is open until it is asked for. */
export function CaseDetails({ kase, data, player, onFiles }: CaseDetailsProps) {
  const { jobs, recordings, results, tracks, isVideoOnly } = data;
  const [query, change] = useUrlState();
  const feedback = useFeedback(kase.id, revisionOf(jobs), { brief: false, enabled: query.get("tab") === "metrics" });
  const box = useRef<HTMLDivElement>(null);
  // A tab opens below the fold of most screens.
  useDidUpdate(() => void box.current?.scrollIntoView({ block: "nearest" }), [query.get("tab")]);
  const tabs = [
    { value: "metrics", name: "Metrics" },
    { value: "timelines", name: "Timelines" },
    { value: "recordings", name: "Recordings", count: recordings.data?.length },
    { value: "left-out", name: "Left out", count: recordings.data?.reduce((sum, one) => sum + one.left_out.length, 0) },
    { value: "discussion", name: "Discussion" },
    { value: "jobs", name: "Jobs" },
  ].filter(({ value }) => !isVideoOnly || value !== "left-out"); // only kinematics have samples to leave out
  return (
    <Paper withBorder className={classes.details} ref={box}>
      <Tabs
        value={query.get("tab")}
        onChange={(tab) => change({ tab, page: null })}
        allowTabDeactivation
        keepMounted={false}
      >
        <Tabs.List className={classes.tabs} aria-label="Details">
          {tabs.map(({ value, name, count }) => (
            <Tabs.Tab key={value} value={value} px="sm" py={11} fw={500}>
              {name}{" "}
              <Text span inherit c="dimmed" fw={400}>
                {count || ""}
              </Text>
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel value="metrics">
          <Loaded query={feedback}>{(loaded) => <MetricsTable feedback={loaded} tracks={tracks} />}</Loaded>
        </Tabs.Panel>
        <Tabs.Panel value="timelines">
          <Loaded query={results}>
            {({ timelines }) => <TimelineSources timelines={timelines} tracks={tracks} />}
          </Loaded>
          <Box className={classes.below}>
            <ImportLabels caseId={kase.id} tracks={tracks} />
          </Box>
        </Tabs.Panel>
        <Tabs.Panel value="recordings">
          <Loaded query={recordings}>
            {(loaded) => <RecordingList recordings={loaded} canEdit={kase.can_edit} />}
          </Loaded>
          {kase.can_edit && (
            <Box p="md" pt="xs">
              <FileDrop onFiles={onFiles} compact />
            </Box>
          )}
          {!kase.can_edit && recordings.data?.length === 0 && (
            <Notice icon={IconVideo} title="No recordings">
              Faculty can add them.
            </Notice>
          )}
        </Tabs.Panel>
        <Tabs.Panel value="left-out">
          <Loaded query={recordings}>{(loaded) => <LeftOutTable recordings={loaded} />}</Loaded>
        </Tabs.Panel>
        <Tabs.Panel value="discussion">
          <CaseDiscussion kase={kase} player={player} />
        </Tabs.Panel>
        <Tabs.Panel value="jobs">
          <JobList jobs={jobs} canChange={kase.can_edit} />
          {jobs.length === 0 && (
            <Notice icon={IconListCheck} title="No jobs yet">
              Uploading a recording starts them.
            </Notice>
          )}
        </Tabs.Panel>
      </Tabs>
    </Paper>
  );
}
