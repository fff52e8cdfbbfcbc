import { Button, Progress } from "@mantine/core";
import {
  IconAlertTriangle,
  IconDeviceCctv,
  IconDoor,
  IconDownload,
  IconHourglass,
  IconTarget,
} from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { Notice } from "@/components/Notice";
import type { Case, CaseRoom, Room } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { withoutOptions } from "@/lib/format";
import { RoomChoice } from "./RoomChoice";

const HEADINGS = {
  no_room: { icon: IconDoor, title: "Which room was this case in?" },
  no_recordings: { icon: IconDeviceCctv, title: "No recordings of the room yet" },
  needs_calibration: { icon: IconTarget, title: "A camera is not calibrated yet" },
  needs_weights: { icon: IconDownload, title: "The pose weights are missing" },
  processing: { icon: IconHourglass, title: "Following the people in the room" },
  failed: { icon: IconAlertTriangle, title: "The room could not be tracked" },
  ready: { icon: IconHourglass, title: "Following the people in the room" },
};

/** The server's messages are for faculty too, and speak of what an admin can do. */
const FOR_ADMINS: Partial<Record<CaseRoom["state"], string>> = {
  no_room: "With the recordings of its room’s cameras, a case shows who was where, and how often the doors were used.",
  no_recordings: "Add each camera’s video or detections below, or drop the files on this page. Only admins see them.",
};
const MEANWHILE = "The plan and the figures appear here when that is done. You can leave this page meanwhile.";

interface RoomWaitProps {
  kase: Case;
  room: CaseRoom;
  rooms: Room[];
  /** The button that runs the stopped job again. */
  retry: ReactNode;
}

/** Stands in for the plan while there are no tracks, and offers the next step. */
export function RoomWait({ kase, room, rooms, retry }: RoomWaitProps) {
  const { isAdmin } = useSession();
  const { state, message, progress } = room;
  const canChoose = (state === "no_room" || state === "no_recordings") && (isAdmin || rooms.length > 0);
  const action =
    (canChoose && <RoomChoice kase={kase} rooms={rooms} />) ||
    (state === "processing" && <Progress w={240} size={4} value={(progress ?? 0) * 100} aria-label="Tracking" />) ||
    (state === "failed" && retry) ||
    (state === "needs_calibration" && isAdmin && (
      <Button component={Link} to={`/rooms/${kase.room}`}>
        Calibrate the cameras
      </Button>
    ));
  return (
    <Notice {...HEADINGS[state]} action={action}>
      {(isAdmin && FOR_ADMINS[state]) || withoutOptions(message ?? MEANWHILE)}
    </Notice>
  );
}
