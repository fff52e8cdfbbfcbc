import { Badge, Box, Button, Group, Menu, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { IconDeviceCctv, IconDots } from "@tabler/icons-react";
import { useState } from "react";
import { Link } from "react-router";
import { Confirmation } from "@/components/Confirmation";
import { Dialog } from "@/components/Dialog";
import { Form } from "@/components/Form";
import { IconButton } from "@/components/IconButton";
import { Loaded } from "@/components/Loaded";
import type { Camera, Room } from "@/lib/api/schema";
import { deleteCamera, saveCamera, useCameras } from "./api";
import { ListCard } from "./ListCard";
import classes from "./Rooms.module.css";
import { describeCalibration } from "./wording";

export function CameraList({ room }: { room: Room }) {
  const [isAdding, setAdding] = useState(false);
  return (
    <ListCard title="Cameras" addLabel="Add a camera" onAdd={() => setAdding(true)}>
      <Loaded query={useCameras(room.id)} lines={2}>
        {(cameras) =>
          cameras.length > 0 ? (
            cameras.map((camera) => <CameraRow key={camera.id} camera={camera} />)
          ) : (
            <Text size="sm" c="dimmed" p="md">
              None yet. One fixed camera is enough; more see around the table and past each other’s blind spots.
            </Text>
          )
        }
      </Loaded>
      {isAdding && <CameraName room={room.id} onClose={() => setAdding(false)} />}
    </ListCard>
  );
}

function CameraRow({ camera }: { camera: Camera }) {
  const { id, room, name, still_url, calibration } = camera;
  const [dialog, setDialog] = useState<"rename" | "delete" | null>(null);
  const close = () => setDialog(null);
  return (
    <Group px="md" py={8} gap="sm" wrap="nowrap" role="group" aria-label={name}>
      <div className={classes.thumbnail}>
        {still_url ? <img src={still_url} alt="" /> : <IconDeviceCctv size={22} stroke={1.5} />}
      </div>
      <Box flex={1} miw={0}>
        <Text size="sm" fw={550} truncate>
          {name}
        </Text>
        {calibration ? (
          <Text size="xs" c="dimmed">
            {describeCalibration(calibration)}
          </Text>
        ) : (
          <Badge color="yellow">Not calibrated</Badge>
        )}
      </Box>
      <Button
        component={Link}
        to={`/rooms/${room}/cameras/${id}`}
        size="xs"
        variant={calibration ? "default" : "filled"}
      >
        {calibration ? "Check" : "Calibrate"}
      </Button>
      <Menu position="bottom-end">
        <Menu.Target>
          <IconButton label={`Actions for ${name}`} icon={IconDots} />
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={() => setDialog("rename")}>Rename…</Menu.Item>
          <Menu.Item c="var(--mantine-color-error)" onClick={() => setDialog("delete")}>
            Delete…
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {dialog === "rename" && <CameraName room={room} camera={camera} onClose={close} />}
      {dialog === "delete" && (
        <Confirmation title={`Delete ${name}?`} verb="Delete" action={() => deleteCamera(id)} onClose={close}>
          Its picture and calibration are deleted too. This cannot be undone.
        </Confirmation>
      )}
    </Group>
  );
}

function CameraName({ room, camera, onClose }: { room: string; camera?: Camera; onClose: () => void }) {
  const form = useForm({ initialValues: { name: camera?.name ?? "" } });
  return (
    <Dialog title={camera ? "Rename the camera" : "Add a camera"} onClose={onClose}>
      <Form form={form} save={({ name }) => saveCamera(room, camera?.id, name)} onSaved={onClose} onCancel={onClose}>
        <TextInput
          label="Name"
          description="A file with this in its name is matched to the camera when you upload it."
          placeholder="Camera 1"
          maxLength={60}
          required
          data-autofocus
          {...form.getInputProps("name")}
        />
      </Form>
    </Dialog>
  );
}
