import { NumberInput, SimpleGrid, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useNavigate } from "react-router";
import { Dialog } from "@/components/Dialog";
import { Form } from "@/components/Form";
import type { Room } from "@/lib/api/schema";
import { changeRoom, createRoom } from "./api";

const MEASURES = { width: "Width", length: "Length", origin_x: "Left edge at x", origin_y: "Bottom edge at y" };

type Values = { name: string } & Record<keyof typeof MEASURES, number | string>;

/** A room's name and the rectangle of its plan. A new room is opened. */
export function RoomDialog({ room, onClose }: { room?: Room; onClose: () => void }) {
  const navigate = useNavigate();
  const { name = "", width = "", length = "", origin_x = 0, origin_y = 0 } = room ?? {};
  const form = useForm<Values>({ initialValues: { name, width, length, origin_x, origin_y } });

  function save(values: Values) {
    const body = {
      name: values.name,
      width: Number(values.width),
      length: Number(values.length),
      origin_x: Number(values.origin_x),
      origin_y: Number(values.origin_y),
    };
    return room ? changeRoom(room.id, body) : createRoom(body);
  }

  return (
    <Dialog title={room ? "Edit the room" : "Add a room"} onClose={onClose}>
      <Form
        form={form}
        save={save}
        onSaved={({ id }) => (room ? onClose() : void navigate(`/rooms/${id}`))}
        onCancel={onClose}
      >
        <TextInput label="Name" placeholder="Theatre 1" required data-autofocus {...form.getInputProps("name")} />
        <SimpleGrid cols={2} spacing="sm">
          {Object.entries(MEASURES).map(([field, label]) => (
            <NumberInput
              key={field}
              label={`${label}, in metres`}
              decimalScale={2}
              hideControls
              required
              {...form.getInputProps(field)}
            />
          ))}
        </SimpleGrid>
        <Text size="xs" c="dimmed">
          The plan is seen from above, with its width along x and its length along y. Leave the edges at 0 unless you
          will import calibrations whose origin is not the bottom left corner.
        </Text>
      </Form>
    </Dialog>
  );
}
