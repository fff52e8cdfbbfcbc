import { Checkbox, FileInput, NativeSelect } from "@mantine/core";
import { useForm } from "@mantine/form";
import { Dialog } from "@/components/Dialog";
import { Form } from "@/components/Form";
import { asOptions } from "@/lib/api/directory";
import type { Track } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { importLabels } from "./api";

interface LabelFileDialogProps {
  caseId: string;
  tracks: Track[];
  onClose: () => void;
}

export function LabelFileDialog({ caseId, tracks, onClose }: LabelFileDialogProps) {
  const { isAdmin } = useSession();
  const form = useForm({
    initialValues: { file: null as File | null, track: tracks[0]?.id ?? "", approved: false, add_labels: false },
  });

  async function save({ file, ...fields }: typeof form.values) {
    if (!file) throw new Error("Choose a label file.");
    await importLabels({ case: caseId, file, ...fields });
  }

  return (
    <Dialog onClose={onClose} title="Import labels">
      <Form form={form} save={save} onSaved={onClose} onCancel={onClose} submitLabel="Import">
        <FileInput
          label="Label file"
          description="A table of start, end and label, or a file of Cholec80, MultiBypass140 or JIGSAWS."
          placeholder="Choose a file"
          {...form.getInputProps("file")}
          // Lets go of the last choice, or the browser would ignore the same file after it was corrected.
          fileInputProps={{ onClick: ({ currentTarget }) => (currentTarget.value = "") }}
        />
        <NativeSelect
          label="Track"
          description="The file becomes its current timeline."
          data={asOptions(tracks)}
          {...form.getInputProps("track")}
        />
        {isAdmin && (
          <Checkbox
            label="Add labels that the track lacks"
            description="For every case of this procedure."
            {...form.getInputProps("add_labels", { type: "checkbox" })}
          />
        )}
        <Checkbox
          label="Approve it"
          description="You vouch that it is right, so that models may learn from it."
          {...form.getInputProps("approved", { type: "checkbox" })}
        />
      </Form>
    </Dialog>
  );
}
