import { Group, NativeSelect, NumberInput, SimpleGrid, Text } from "@mantine/core";
import { useForm } from "@mantine/form";
import { Dialog } from "@/components/Dialog";
import { Form } from "@/components/Form";
import { asOptions } from "@/lib/api/directory";
import type { Room, RoomRecording } from "@/lib/api/schema";
import { arrivalsOf, type CameraArrival, isDetections } from "./camera-files";
import { cameraOfFile } from "./matching";

export interface Offered {
  files: File[];
  /** Where the user has said already. */
  camera?: string;
}

interface CameraFilesDialogProps {
  room: Room;
  offered: Offered;
  existing: Pick<RoomRecording, "camera" | "part">[];
  onSend: (arrivals: CameraArrival[]) => void;
  onClose: () => void;
}

/** Asks which camera each file is from, and when it starts. */
export function CameraFilesDialog({ room, offered, existing, onSend, onClose }: CameraFilesDialogProps) {
  const { files } = offered;
  const form = useForm({
    initialValues: {
      rows: files.map(({ name }) => ({
        camera: offered.camera ?? cameraOfFile(name, room.cameras)?.id ?? "",
        offset: "",
        fps: "",
      })),
      width: "",
      height: "",
    },
  });

  function send({ rows, width, height }: typeof form.values) {
    const chosen = rows.map((row, index) => ({ ...row, file: files[index]! }));
    return Promise.resolve(onSend(arrivalsOf(chosen, existing, [width, height])));
  }

  const cameras = [{ value: "", label: "Choose…" }, ...asOptions(room.cameras)];
  const hasSize = Boolean(form.values.width || form.values.height);
  return (
    <Dialog title={`Add recordings of ${room.name}`} size="lg" onClose={onClose}>
      <Form form={form} save={send} onSaved={onClose} onCancel={onClose} submitLabel="Upload">
        {files.map((file, index) => (
          <div key={index} role="group" aria-label={file.name}>
            <Text size="sm" fw={550} truncate>
              {file.name}
            </Text>
            <SimpleGrid cols={files.some(isDetections) ? 3 : 2} spacing="xs">
              <NativeSelect
                size="xs"
                label="Camera"
                data={cameras}
                required
                {...form.getInputProps(`rows.${index}.camera`)}
              />
              <NumberInput
                size="xs"
                label="Offset in seconds"
                placeholder="Automatic"
                decimalScale={3}
                hideControls
                {...form.getInputProps(`rows.${index}.offset`)}
              />
              {isDetections(file) && (
                <NumberInput
                  size="xs"
                  label="Frames a second"
                  min={0.1}
                  hideControls
                  required
                  {...form.getInputProps(`rows.${index}.fps`)}
                />
              )}
            </SimpleGrid>
          </div>
        ))}
        <Text size="xs" c="dimmed">
          The offset is the case time at which a file starts. Left empty, a camera’s first file starts at 0 and the
          others follow it, in the order of their names. You can change it later.
        </Text>
        {files.some(isDetections) && (
          <Group gap="xs" grow align="flex-end">
            {(["width", "height"] as const).map((side) => (
              <NumberInput
                key={side}
                size="xs"
                label={`Picture ${side} of the detections`}
                placeholder="As the camera’s"
                allowDecimal={false}
                hideControls
                required={hasSize}
                {...form.getInputProps(side)}
              />
            ))}
          </Group>
        )}
      </Form>
    </Dialog>
  );
}
