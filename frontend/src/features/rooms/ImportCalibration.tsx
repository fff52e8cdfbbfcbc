import { FileInput, NumberInput, Select, SimpleGrid, Text, Textarea } from "@mantine/core";
import { useForm } from "@mantine/form";
import { Dialog } from "@/components/Dialog";
import { Form } from "@/components/Form";
import type { Camera, CameraCalibration } from "@/lib/api/schema";
import { calibrate, type Imported } from "./api";

const UNITS = [
  { value: "m", label: "Metres" },
  { value: "cm", label: "Centimetres" },
  { value: "mm", label: "Millimetres" },
];

interface ImportCalibrationProps {
  camera: Camera;
  /** The server has read and checked it, and has not saved it. */
  onChecked: (imported: Imported, fit: CameraCalibration) => void;
  onClose: () => void;
}

type Values = { chosen: File | null; pasted: string; unit: string; width: number | string; height: number | string };

export function ImportCalibration({ camera, onChecked, onClose }: ImportCalibrationProps) {
  const [width = "", height = ""] = camera.image_size ?? [];
  const form = useForm<Values>({
    initialValues: { chosen: null, pasted: "", unit: "m", width, height },
    validate: { pasted: (text, { chosen }) => (chosen || text.trim() ? null : "Choose a file, or paste a matrix.") },
  });

  async function check({ chosen, pasted, unit, ...size }: Values) {
    const file = chosen ?? new File([pasted], "pasted.txt");
    const imported = { file, unit, image_size: [Number(size.width), Number(size.height)] };
    const fit = await calibrate(camera.id, imported, { dry_run: true });
    // A lens alone has no grid to check. It is kept, and corrects the points that are marked.
    if (fit.source === "lens") await calibrate(camera.id, imported, {});
    else onChecked(imported, fit);
  }

  return (
    <Dialog title="Import a calibration" size="lg" onClose={onClose}>
      <Form form={form} save={check} onSaved={onClose} onCancel={onClose} submitLabel="Import">
        <Text size="sm" c="dimmed">
          A 3 × 3 homography from pixels to the floor, a 3 × 4 projection matrix with the floor at z = 0, or an OpenCV
          calibration with its distortion. A file with only the lens corrects the points that you mark.
        </Text>
        <FileInput label="File" placeholder="YAML, XML, JSON or text" clearable {...form.getInputProps("chosen")} />
        {!form.values.chosen && (
          <Textarea
            label="Or paste the matrix"
            rows={4}
            spellCheck={false}
            styles={{ input: { fontFamily: "var(--mantine-font-family-monospace)" } }}
            {...form.getInputProps("pasted")}
          />
        )}
        <SimpleGrid cols={{ base: 1, xs: 3 }} spacing="sm">
          <Select label="Its floor is in" data={UNITS} allowDeselect={false} {...form.getInputProps("unit")} />
          {(["width", "height"] as const).map((side) => (
            <NumberInput
              key={side}
              label={`Picture ${side}, in pixels`}
              min={1}
              allowDecimal={false}
              hideControls
              required
              {...form.getInputProps(side)}
            />
          ))}
        </SimpleGrid>
      </Form>
    </Dialog>
  );
}
