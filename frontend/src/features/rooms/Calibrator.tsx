import { Anchor, Button, FileButton, Group, Paper, Text } from "@mantine/core";
import { IconFileImport, IconPhoto } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";
import { Notice } from "@/components/Notice";
import { Page } from "@/components/Page";
import { FloorPlan } from "@/components/plan/FloorPlan";
import type { Camera, Room } from "@/lib/api/schema";
import type { Frame, Point } from "@/lib/room/frame";
import { forgetLens, setStill } from "./api";
import { CalibrationVerdict } from "./CalibrationVerdict";
import { CameraPicture } from "./CameraPicture";
import { Handles } from "./Handles";
import { ImportCalibration } from "./ImportCalibration";
import { pointOf, type Side, withClick, withPlace } from "./pairs";
import { PairTable } from "./PairTable";
import classes from "./Rooms.module.css";
import { useCalibrationDraft } from "./use-calibration-draft";

/** A camera's picture beside the plan, to mark the same spots of the floor in both. */
export function Calibrator({ room, camera }: { room: Room; camera: Camera }) {
  const draft = useCalibrationDraft(camera);
  const { pairs, setPairs, fit } = draft;
  const [isImporting, setImporting] = useState(false);
  const forgetting = useMutation({ mutationFn: () => forgetLens(camera.id) });
  const size = (camera.image_size ?? fit?.image_size) as Point | undefined;

  const handlesOf = (side: Side) => (frame: Frame) => (
    <Handles
      frame={frame}
      points={pairs.map((pair) => pointOf(pair[side]))}
      noun="Point"
      place={side === "pixel" ? "in the picture" : "on the plan"}
      decimals={side === "pixel" ? 0 : 2}
      onAdd={(point) => setPairs(withClick(pairs, side, point))}
      onMove={(index, point) => setPairs(withPlace(pairs, index, side, point))}
      onRemove={(index) => setPairs(pairs.toSpliced(index, 1))}
    />
  );
  const summary = (
    <>
      A camera of{" "}
      <Anchor component={Link} to={`/rooms/${room.id}`} inherit>
        {room.name}
      </Anchor>
      {camera.has_lens && (
        <>
          {" · Marked points allow for its imported lens. "}
          <Anchor component="button" inherit onClick={() => forgetting.mutate()}>
            Forget the lens
          </Anchor>
        </>
      )}
    </>
  );
  const actions = (
    <>
      {size && <StillButton camera={camera} />}
      <Button variant="default" size="xs" leftSection={<IconFileImport size={14} />} onClick={() => setImporting(true)}>
        Import a calibration
      </Button>
    </>
  );
  return (
    <Page title={camera.name} summary={summary} actions={actions} width={1600}>
      <Paper withBorder style={{ overflow: "hidden" }}>
        {size ? (
          <>
            <CalibrationVerdict camera={camera} draft={draft} />
            <div className={classes.sides}>
              <div>
                <CameraPicture url={camera.still_url} size={size} calibration={fit}>
                  {handlesOf("pixel")}
                </CameraPicture>
              </div>
              <div>
                <FloorPlan room={room}>{handlesOf("floor")}</FloorPlan>
              </div>
            </div>
            <Group p="md" align="flex-start" justify="space-between">
              <PairTable pairs={pairs} errors={draft.errors} onChange={setPairs} />
              <Text size="xs" c="dimmed" maw={420}>
                Use spots on the floor itself whose place you know, such as corners, tile joints or tape marks, and
                spread them over all that the camera sees. Drag a point to move it, or focus it and use the arrow keys.
                When the calibration is right, the grid’s one-metre squares lie flat on the floor.
              </Text>
            </Group>
          </>
        ) : (
          <Notice
            icon={IconPhoto}
            title="Start with this camera’s picture"
            action={<StillButton camera={camera} isMain />}
          >
            Choose a still at the size of its recordings; only admins see it. Or add its video to a case, and a frame
            appears here. If the camera is calibrated already, import that instead.
          </Notice>
        )}
      </Paper>
      {isImporting && (
        <ImportCalibration camera={camera} onChecked={draft.setImported} onClose={() => setImporting(false)} />
      )}
    </Page>
  );
}

function StillButton({ camera, isMain }: { camera: Camera; isMain?: boolean }) {
  const sending = useMutation({ mutationFn: (file: File) => setStill(camera.id, file) });
  return (
    <FileButton key={sending.submittedAt} accept="image/*" onChange={(file) => file && sending.mutate(file)}>
      {(props) => (
        <Button
          variant={isMain ? "filled" : "default"}
          size={isMain ? "sm" : "xs"}
          leftSection={<IconPhoto size={14} />}
          loading={sending.isPending}
          {...props}
        >
          {camera.still_url ? "Change the picture" : "Choose a picture"}
        </Button>
      )}
    </FileButton>
  );
}
