import { Button, FileButton, Group, Menu, Paper, Stack, Text } from "@mantine/core";
import { IconDots, IconPlus } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Link, useNavigate } from "react-router";
import { Confirmation } from "@/components/Confirmation";
import { IconButton } from "@/components/IconButton";
import { Page } from "@/components/Page";
import { FloorPlan } from "@/components/plan/FloorPlan";
import type { Room } from "@/lib/api/schema";
import { deleteRoom, setDrawing } from "./api";
import { CameraList } from "./CameraList";
import { RoomDialog } from "./RoomDialog";
import classes from "./Rooms.module.css";
import { describeRoom } from "./wording";
import { ZoneEditor } from "./ZoneEditor";
import { ZoneList } from "./ZoneList";

export function RoomDetails({ room }: { room: Room }) {
  const [edited, setEdited] = useState<number | null>(null);
  return (
    <Page title={room.name} summary={describeRoom(room)} actions={<RoomActions room={room} />}>
      {edited === null ? (
        <div className={classes.room}>
          <Paper withBorder className="rows">
            <div className={classes.plan}>
              <FloorPlan room={room} />
            </div>
            <DrawingChoice room={room} />
          </Paper>
          <Stack gap="sm">
            <CameraList room={room} />
            <ZoneList room={room} onEdit={setEdited} />
          </Stack>
        </div>
      ) : (
        <ZoneEditor room={room} index={edited} onClose={() => setEdited(null)} />
      )}
    </Page>
  );
}

function DrawingChoice({ room }: { room: Room }) {
  const drawing = useMutation({ mutationFn: (file: File | null) => setDrawing(room.id, file) });
  return (
    <Group px="md" py="xs" gap="xs">
      <Text size="xs" c="dimmed" flex="1 1 200px">
        A drawing of the room, cropped to its walls, makes floor points easier to find.
      </Text>
      {room.plan_url ? (
        <Button variant="default" size="xs" loading={drawing.isPending} onClick={() => drawing.mutate(null)}>
          Remove the drawing
        </Button>
      ) : (
        <FileButton key={drawing.submittedAt} accept="image/*" onChange={(file) => file && drawing.mutate(file)}>
          {(props) => (
            <Button variant="default" size="xs" loading={drawing.isPending} {...props}>
              Add a drawing
            </Button>
          )}
        </FileButton>
      )}
    </Group>
  );
}

function RoomActions({ room }: { room: Room }) {
  const [dialog, setDialog] = useState<"edit" | "delete" | null>(null);
  const close = () => setDialog(null);
  const navigate = useNavigate();

  async function remove() {
    await deleteRoom(room.id);
    await navigate("/rooms");
  }

  return (
    <>
      <Button component={Link} to={`/?room=${room.id}`} variant="default" size="xs">
        Its cases
      </Button>
      <Button component={Link} to={`/cases/new?room=${room.id}`} size="xs" leftSection={<IconPlus size={14} />}>
        New case here
      </Button>
      <Menu position="bottom-end">
        <Menu.Target>
          <IconButton label="Actions for this room" icon={IconDots} />
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={() => setDialog("edit")}>Name and size…</Menu.Item>
          <Menu.Item c="var(--mantine-color-error)" onClick={() => setDialog("delete")}>
            Delete…
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {dialog === "edit" && <RoomDialog room={room} onClose={close} />}
      {dialog === "delete" && (
        <Confirmation title={`Delete ${room.name}?`} verb="Delete" action={remove} onClose={close}>
          Its zones, cameras and calibrations are deleted too. This cannot be undone.
        </Confirmation>
      )}
    </>
  );
}
