import { Button, Input, Paper, Select, SimpleGrid, Text, TextInput, Title } from "@mantine/core";
import { useForm } from "@mantine/form";
import { IconPlus, IconX } from "@tabler/icons-react";
import { Fragment } from "react";
import { Form } from "@/components/Form";
import { IconButton } from "@/components/IconButton";
import { FloorPlan } from "@/components/plan/FloorPlan";
import { ZoneShape } from "@/components/plan/ZoneShape";
import type { Room, Zone } from "@/lib/api/schema";
import { changeRoom } from "./api";
import { Handles } from "./Handles";
import { pointOf, type Typed } from "./pairs";
import { PlaceFields } from "./PlaceFields";
import classes from "./Rooms.module.css";
import { ZONE_KINDS } from "./wording";

const ADVICE: Record<Zone["kind"], string> = {
  sterile: "Click its corners on the plan, in order. Include where the scrubbed team stands.",
  door: "Click around the floor just inside the door, where people appear and vanish.",
  other: "Click its corners on the plan, in order.",
};

type Draft = Pick<Zone, "name" | "kind"> & { corners: Typed[] };

function zoneOf({ name, kind, corners }: Draft): Zone {
  return { name, kind, outline: corners.map(pointOf).filter((point) => point !== null) };
}

/** Draws the zone at `index`, or a new one if there is none. */
export function ZoneEditor({ room, index, onClose }: { room: Room; index: number; onClose: () => void }) {
  const zone = room.zones[index];
  const usual = room.zones.some(({ kind }) => kind === "sterile") ? "door" : "sterile";
  const form = useForm<Draft>({
    initialValues: { name: zone?.name ?? "", kind: zone?.kind ?? usual, corners: (zone?.outline ?? []) as Typed[] },
    validate: {
      corners(corners) {
        const lacking = corners.findIndex((corner) => !pointOf(corner));
        if (lacking >= 0) return `Corner ${lacking + 1} lacks its x or y.`;
        return corners.length < 3 ? "A zone needs at least three corners." : null;
      },
    },
  });
  const { kind, corners } = form.values;
  const setCorners = (changed: Typed[]) => form.setFieldValue("corners", changed);
  const save = (draft: Draft) => changeRoom(room.id, { zones: room.zones.toSpliced(index, 1, zoneOf(draft)) });

  return (
    <div className={classes.room}>
      <Paper withBorder className={classes.plan}>
        <FloorPlan room={{ ...room, zones: room.zones.toSpliced(index, 1) }}>
          {(frame) => (
            <>
              <ZoneShape zone={zoneOf(form.values)} frame={frame} />
              <Handles
                frame={frame}
                points={corners.map(pointOf)}
                noun="Corner"
                place="on the plan"
                decimals={2}
                onAdd={(point) => setCorners([...corners, point])}
                onMove={(corner, point) => setCorners(corners.with(corner, point))}
                onRemove={(corner) => setCorners(corners.toSpliced(corner, 1))}
              />
            </>
          )}
        </FloorPlan>
      </Paper>
      <Paper withBorder p="md">
        <Form form={form} save={save} onSaved={onClose} onCancel={onClose} submitLabel="Save the zone">
          <Title order={2}>{zone ? `Edit ${zone.name}` : "New zone"}</Title>
          <SimpleGrid cols={2} spacing="sm">
            <TextInput label="Name" required autoFocus {...form.getInputProps("name")} />
            <Select
              label="Kind"
              data={Object.entries(ZONE_KINDS).map(([value, label]) => ({ value, label }))}
              allowDeselect={false}
              {...form.getInputProps("kind")}
            />
          </SimpleGrid>
          <Text size="sm" c="dimmed">
            {ADVICE[kind]} You can also type the corners, in metres.
          </Text>
          <div className={classes.corners}>
            {corners.map((corner, at) => (
              <Fragment key={at}>
                <b>{at + 1}</b>
                <PlaceFields
                  label={`Corner ${at + 1}`}
                  value={corner}
                  onChange={(place) => setCorners(corners.with(at, place))}
                />
                <IconButton
                  label={`Remove corner ${at + 1}`}
                  icon={IconX}
                  onClick={() => setCorners(corners.toSpliced(at, 1))}
                />
              </Fragment>
            ))}
          </div>
          <div>
            <Button
              variant="default"
              size="xs"
              leftSection={<IconPlus size={14} />}
              onClick={() => setCorners([...corners, ["", ""]])}
            >
              Type a corner
            </Button>
          </div>
          {form.errors.corners && <Input.Error>{form.errors.corners}</Input.Error>}
        </Form>
      </Paper>
    </div>
  );
}
