import { NativeSelect, Text } from "@mantine/core";
import { useMemo } from "react";
import type { CameraBoxes, RoomRecording, StaffMember } from "@/lib/api/schema";
import { useStore } from "@/lib/store";
import { useUrlState } from "@/lib/url-state";
import { ClipVideo } from "../ClipVideo";
import { type Clip, clipAt, streamsOf } from "../footage";
import type { Playhead } from "../playhead";
import { useKeys } from "../shortcuts";
import { type TrackSource, useStaffBoxes } from "./api";
import { keepInStep } from "./in-step";
import classes from "./Room.module.css";
import { StaffBoxes } from "./StaffBoxes";

// A browser opens six connections to a host, and each playing video holds one.
const AT_ONCE = 4;

interface CameraWallProps {
  source: TrackSource;
  recordings: RoomRecording[];
  people: StaffMember[];
  playhead: Playhead;
}

/** The cameras' videos, side by side or one at a time. */
export function CameraWall({ source, recordings, people, playhead }: CameraWallProps) {
  const [query, change] = useUrlState();
  const showsBoxes = query.get("boxes") !== "off";
  useKeys({ b: () => change({ boxes: showsBoxes ? "off" : null }) });
  const boxes = useStaffBoxes(source, playhead, showsBoxes);
  const names = useMemo(() => new Map(people.map(({ id, role, name }) => [id, role ? name : String(id)])), [people]);

  const cameras = useMemo(() => {
    const streams = streamsOf(recordings.map((one) => ({ ...one, stream: one.camera })));
    return [...streams].map(([id, clips]) => ({
      id,
      clips,
      name: recordings.find(({ camera }) => camera === id)!.camera_name,
    }));
  }, [recordings]);
  const chosen = cameras.find(({ name }) => name === query.get("camera"));
  const shown = chosen ? [chosen] : cameras.slice(0, AT_ONCE);
  const several = cameras.length > AT_ONCE ? `First ${AT_ONCE} cameras` : "All cameras";
  return (
    <div className={classes.wall} data-count={shown.length} role="group" aria-label="Footage">
      {shown.map(({ id, name, clips }) => (
        <figure key={id} className={classes.screen}>
          <CameraScreen
            clips={clips}
            boxes={showsBoxes ? boxes.data?.cameras.find(({ camera }) => camera === id) : undefined}
            names={names}
            playhead={playhead}
          />
          <figcaption>
            {name}
            {boxes.error && " · the boxes did not load"}
          </figcaption>
        </figure>
      ))}
      {cameras.length > 1 && (
        <NativeSelect
          className={classes.choice}
          aria-label="Camera to show"
          size="xs"
          data={[{ value: "", label: several }, ...cameras.map(({ name }) => name)]}
          value={chosen?.name ?? ""}
          onChange={(event) => change({ camera: event.target.value })}
        />
      )}
    </div>
  );
}

interface CameraScreenProps {
  clips: Clip[];
  boxes: CameraBoxes | undefined;
  names: Map<number, string>;
  playhead: Playhead;
}

function CameraScreen({ clips, boxes, names, playhead }: CameraScreenProps) {
  const clip = useStore(playhead, ({ time }) => clipAt(clips, time));
  if (!clip) return <Text size="xs">No footage at this time</Text>;
  return (
    <ClipVideo key={clip.id} clip={clip} playhead={playhead} sync={keepInStep}>
      {({ videoWidth, videoHeight }) =>
        boxes && <StaffBoxes boxes={boxes} names={names} aspect={videoWidth / videoHeight} playhead={playhead} />
      }
    </ClipVideo>
  );
}
