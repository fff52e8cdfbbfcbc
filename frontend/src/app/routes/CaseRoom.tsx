import { Alert, Button, Group, Paper, Skeleton, Stack } from "@mantine/core";
import { useDidUpdate } from "@mantine/hooks";
import { IconAlertTriangle } from "@tabler/icons-react";
import { useState } from "react";
import { useLocation } from "react-router";
import { LoadFailed } from "@/components/Loaded";
import { Notice } from "@/components/Notice";
import { onDemand } from "@/components/on-demand";
import { NotAllowed } from "@/components/Refusals";
import { JobButton } from "@/features/jobs/JobList";
import type { Offered } from "@/features/rooms/CameraFilesDialog";
import { StaleEdits } from "@/features/staff/StaleEdits";
import { PageDrop } from "@/features/uploads/FileDrop";
import { UploadProgress } from "@/features/uploads/UploadProgress";
import { uploads } from "@/features/uploads/uploads";
import { ApiError } from "@/lib/api/client";
import { useRooms } from "@/lib/api/directory";
import { revisionOf } from "@/lib/api/jobs";
import { queryClient } from "@/lib/api/query-client";
import { isTracked, useCaseRoom } from "@/lib/api/room";
import type { Case } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { withoutOptions } from "@/lib/format";
import { useUrlState } from "@/lib/url-state";
import { CaseFrame } from "./CaseFrame";
import classes from "./CasePage.module.css";
import { TrackedRoom } from "./TrackedRoom";
import type { CaseData } from "./use-case-data";

const CameraFilesDialog = onDemand(async () => (await import("@/features/rooms/CameraFilesDialog")).CameraFilesDialog);
const CaseCameras = onDemand(async () => (await import("@/features/rooms/CaseCameras")).CaseCameras);
const PoseWeightsCard = onDemand(async () => (await import("@/features/procedures/PoseWeightsCard")).PoseWeightsCard);
const RoomWait = onDemand(async () => (await import("@/features/rooms/RoomWait")).RoomWait);

interface CaseRoomProps {
  kase: Case;
  data: CaseData;
}

/** A case as its room's cameras saw it. */
export function CaseRoom(props: CaseRoomProps) {
  return useSession().isStaff ? <RoomForStaff {...props} /> : <NotAllowed who="faculty and admins" />;
}

function RoomForStaff({ kase, data }: CaseRoomProps) {
  const { isAdmin } = useSession();
  const [, change] = useUrlState();
  const query = useCaseRoom(kase.id, revisionOf(data.jobs));
  const rooms = useRooms();
  const [tracking, failed] = [query.data, [query, rooms].find(({ data, error }) => error && !data)];
  const room = rooms.data?.find(({ id }) => id === kase.room);
  // Jobs are polled only while one is active, and fetched weights start them again from elsewhere.
  useDidUpdate(() => void queryClient.invalidateQueries({ queryKey: ["jobs", { case: kase.id }] }), [tracking?.state]);
  const following = data.jobs.find(({ kind }) => kind === "tracking");
  const isUnreadable = query.error instanceof ApiError && query.error.status === 400;
  const stopped = data.jobs.find(({ id }) => id === tracking?.job);

  const brought = useLocation().state as File[] | null; // from the form of a new case
  const [offered, setOffered] = useState<Offered | null>(brought?.length ? { files: brought } : null);
  const offer = isAdmin && room?.cameras.length ? (files: File[]) => files.length && setOffered({ files }) : null;
  const waitingFor = tracking?.state === "needs_weights" ? tracking.message : null;
  const cameras = isAdmin && room && (
    <CaseCameras room={room} recordings={data.cameraFiles} waitingFor={waitingFor} onFiles={setOffered} />
  );

  function closeOffer() {
    setOffered(null);
    change({}); // or a reload would bring the files again
  }

  return (
    <CaseFrame kase={kase} data={data} view="room" onFiles={offer}>
      <div className={classes.news}>
        <UploadProgress caseId={kase.id} />
        <Warnings warnings={tracking?.warnings ?? []} />
        {isTracked(tracking) && <StaleEdits caseId={kase.id} room={tracking} />}
      </div>
      {isUnreadable && following ? (
        <Notice icon={IconAlertTriangle} title="The tracks cannot be read" action={<JobButton job={following} />}>
          {query.error?.message}
        </Notice>
      ) : failed?.error ? (
        <LoadFailed error={failed.error} onRetry={() => failed.refetch()} />
      ) : !tracking || !rooms.data ? (
        <Skeleton h="70dvh" role="status" aria-label="Loading" />
      ) : isTracked(tracking) ? (
        <TrackedRoom kase={kase} data={data} tracking={tracking} cameras={cameras} />
      ) : (
        <Stack gap="sm" maw={960} mx="auto">
          <Paper withBorder>
            <RoomWait kase={kase} room={tracking} rooms={rooms.data} retry={stopped && <JobButton job={stopped} />} />
          </Paper>
          {waitingFor && isAdmin && <PoseWeightsCard />}
          {cameras && <Paper withBorder>{cameras}</Paper>}
        </Stack>
      )}
      {offered && room && tracking && (
        <CameraFilesDialog
          room={room}
          offered={offered}
          existing={[...tracking.recordings, ...partsOnTheirWay(kase.id)]}
          onSend={(arrivals) => uploads.add(kase.id, arrivals)}
          onClose={closeOffer}
        />
      )}
      {offer && !offered && <PageDrop prompt="Drop the cameras’ videos or detections" onFiles={offer} />}
    </CaseFrame>
  );
}

function partsOnTheirWay(id: string) {
  const transfers = uploads.state.transfers.filter(({ caseId, status }) => caseId === id && status !== "stopped");
  return transfers.map(({ fields, part = 0 }) => ({ camera: fields?.camera ?? "", part }));
}

/** What the user must know before trusting the figures. */
function Warnings({ warnings }: { warnings: string[] }) {
  const { isAdmin } = useSession();
  const [query, change] = useUrlState();
  return warnings.map((warning) => (
    <Alert key={warning} color="yellow" py="xs" icon={<IconAlertTriangle size={18} />}>
      <Group justify="space-between" gap="xs">
        <span style={{ flex: "1 1 240px" }}>{withoutOptions(warning)}</span>
        {isAdmin && query.get("tab") !== "cameras" && (
          <Button size="xs" variant="default" onClick={() => change({ tab: "cameras" })}>
            Show the cameras
          </Button>
        )}
      </Group>
    </Alert>
  ));
}
