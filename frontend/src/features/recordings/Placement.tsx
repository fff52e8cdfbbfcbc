import { Autocomplete, NumberInput, SimpleGrid } from "@mantine/core";
import { useForm } from "@mantine/form";
import { Dialog } from "@/components/Dialog";
import { Form } from "@/components/Form";
import type { Recording } from "@/lib/api/schema";
import { moveRecording, nameOf } from "./api";

interface PlacementProps {
  recording: Recording;
  /** All of the case's recordings. */
  recordings: Recording[];
  onClose: () => void;
}

/** Which stream a recording belongs to, and where it lies on the case's clock. */
export function Placement({ recording, recordings, onClose }: PlacementProps) {
  const { id, kind, stream, part } = recording;
  const offset = Number((recording.offset ?? 0).toFixed(3));
  const form = useForm<{ stream: string; part: number; offset: number | string }>({
    initialValues: { stream, part, offset },
  });
  const streams = new Set(recordings.filter((other) => other.kind === kind).map((other) => other.stream));

  // An offset that is left alone is not sent, so that a recording which joins a stream follows the part before it.
  function save({ offset: typed, ...place }: typeof form.values) {
    if (typed === offset) return moveRecording(id, place);
    return moveRecording(id, { ...place, offset: typed === "" ? null : Number(typed) });
  }

  return (
    <Dialog onClose={onClose} title={`Place ${nameOf(recording)}`}>
      <Form form={form} save={save} onSaved={onClose} onCancel={onClose}>
        <SimpleGrid cols={2} spacing="sm">
          <Autocomplete
            label="Stream"
            data={[...streams]}
            filter={({ options }) => options}
            required
            {...form.getInputProps("stream")}
          />
          <NumberInput label="Part" min={0} allowDecimal={false} required {...form.getInputProps("part")} />
        </SimpleGrid>
        <NumberInput
          label="Offset in seconds"
          description="The case time at which this file starts. Leave it empty to follow the part before."
          placeholder="Automatic"
          min={0}
          step={0.1}
          decimalScale={3}
          data-autofocus
          {...form.getInputProps("offset")}
        />
      </Form>
    </Dialog>
  );
}
