import { Box, Paper } from "@mantine/core";
import { IconHourglass, IconVideo } from "@tabler/icons-react";
import { useCallback, useMemo, useRef, useState } from "react";
import { Loaded, LoadFailed } from "@/components/Loaded";
import { PlayMomentContext } from "@/components/MomentLink";
import { Notice } from "@/components/Notice";
import { onDemand } from "@/components/on-demand";
import { StoppedJobs } from "@/features/jobs/JobNews";
import { CasePlayer } from "@/features/player/CasePlayer";
import { usePlayer } from "@/features/player/player";
import type { Span } from "@/features/player/playhead";
import { RecordingAlerts } from "@/features/recordings/RecordingAlerts";
import { arrange, mayBeParts } from "@/features/uploads/arrivals";
import { FileDrop, PageDrop } from "@/features/uploads/FileDrop";
import { UploadProgress } from "@/features/uploads/UploadProgress";
import { uploads } from "@/features/uploads/uploads";
import { isAboutRoom, isAboutVideo, isActive } from "@/lib/api/jobs";
import type { Case } from "@/lib/api/schema";
import { useStore } from "@/lib/store";
import { useUrlState } from "@/lib/url-state";
import { CaseDetails } from "./CaseDetails";
import { CaseFindings } from "./CaseFindings";
import { CaseFrame } from "./CaseFrame";
import classes from "./CasePage.module.css";
import { CasePins } from "./CasePins";
import { CaseRangeActions } from "./CaseRangeActions";
import type { CaseData } from "./use-case-data";
import { WithCase } from "./WithCase";

const AddFiles = onDemand(async () => (await import("@/features/uploads/AddFiles")).AddFiles);
const CaseLineUp = onDemand(async () => (await import("./CaseLineUp")).CaseLineUp);
const OwnSteps = onDemand(async () => (await import("@/features/cases/OwnSteps")).OwnSteps);
const CaseRoom = onDemand(async () => (await import("./CaseRoom")).CaseRoom);

export function CasePage() {
  const [query] = useUrlState();
  return (
    <WithCase>
      {(kase, data) => {
        const view = query.get("view") ?? (kase.room && !kase.duration ? "room" : "procedure");
        return view === "room" ? <CaseRoom kase={kase} data={data} /> : <OpenCase kase={kase} data={data} />;
      }}
    </WithCase>
  );
}

function OpenCase({ kase, data }: { kase: Case; data: CaseData }) {
  const { jobs, recordings, operators, results, videos, lanes } = data;
  const [query, change] = useUrlState();
  const player = usePlayer(kase.duration);
  const playerBox = useRef<HTMLDivElement>(null);
  const isUploading = useStore(uploads, ({ transfers }) =>
    transfers.some(({ caseId, status }) => caseId === kase.id && status !== "stopped"),
  );
  const isBusy = isUploading || jobs.some(isActive);
  const [unsorted, setUnsorted] = useState<File[] | null>(null);
  const addFiles = (files: File[]) => (mayBeParts(files) ? setUnsorted(files) : uploads.add(kase.id, arrange(files)));

  const playMoment = useCallback(
    (moment: Span) => {
      player.playhead.playMoment(moment);
      playerBox.current?.scrollIntoView({ block: "nearest" });
    },
    [player],
  );

  const showRecordings = () => change({ tab: "recordings", page: null });

  const tracks = useMemo(() => lanes.filter(({ thin }) => !thin), [lanes]);

  const linedUp = kase.can_edit && recordings.data?.find(({ id }) => id === query.get("lineup"));
  if (linedUp) {
    return (
      <CaseFrame kase={kase} data={data} view="procedure" onFiles={null} bare>
        <CaseLineUp key={linedUp.id} kase={kase} data={data} player={player} recording={linedUp} />
      </CaseFrame>
    );
  }
  return (
    <PlayMomentContext value={playMoment}>
      <CaseFrame kase={kase} data={data} view="procedure" onFiles={kase.can_edit ? addFiles : null}>
        <div className={classes.news}>
          <UploadProgress caseId={kase.id} />
          <RecordingAlerts recordings={recordings.data ?? []} canEdit={kase.can_edit} onManage={showRecordings} />
          <StoppedJobs
            jobs={jobs.filter((job) => (job.subject === kase.id && !isAboutRoom(job)) || isAboutVideo(job))}
            canChange={kase.can_edit}
          />
        </div>
        <div className={classes.layout}>
          <Paper withBorder className={classes.player} ref={playerBox}>
            {kase.duration > 0 ? (
              <Loaded query={recordings} lines={8}>
                {(loaded) => (
                  <CasePlayer
                    caseId={kase.id}
                    player={player}
                    recordings={loaded}
                    lanes={lanes}
                    videos={videos}
                    rangeActions={(span) => <CaseRangeActions kase={kase} data={data} span={span} />}
                  >
                    <CasePins kase={kase} player={player} />
                  </CasePlayer>
                )}
              </Loaded>
            ) : (
              <NothingToPlay isBusy={isBusy || data.kase.isPlaceholderData} onFiles={kase.can_edit ? addFiles : null} />
            )}
            {!results.data && results.error && <LoadFailed error={results.error} onRetry={() => results.refetch()} />}
          </Paper>
          <CaseFindings kase={kase} data={data} isUploading={isUploading} />
          <CaseDetails kase={kase} data={data} player={player} onFiles={addFiles} />
        </div>
        {query.has("steps") && data.mayMarkSteps && operators.data && results.data && (
          <OwnSteps
            kase={kase}
            operators={operators.data}
            tracks={tracks}
            adding={query.get("steps") === "range" ? player.selection.state.span : null}
            onClose={() => change({ steps: null })}
          />
        )}
        {unsorted && (
          <AddFiles
            caseId={kase.id}
            files={unsorted}
            existing={recordings.data ?? []}
            onClose={() => setUnsorted(null)}
          />
        )}
        {kase.can_edit && !unsorted && <PageDrop prompt="Drop the files to add them to this case" onFiles={addFiles} />}
      </CaseFrame>
    </PlayMomentContext>
  );
}

function NothingToPlay({ isBusy, onFiles }: { isBusy: boolean; onFiles: ((files: File[]) => void) | null }) {
  if (isBusy) {
    return (
      <Box py={80}>
        <Notice icon={IconHourglass} title="Getting the recordings ready">
          The case plays here as soon as the first file is read. Keep this tab open while files are uploading.
        </Notice>
      </Box>
    );
  }
  return (
    <Box p="md" pt={0}>
      <Notice icon={IconVideo} title="Nothing to play yet">
        This case has no readable recording. If an upload was cut short, add the same file and it goes on from where it
        stopped.
      </Notice>
      {onFiles && <FileDrop onFiles={onFiles} />}
    </Box>
  );
}
