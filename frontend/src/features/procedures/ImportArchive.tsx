import { Button, Checkbox, FileInput, Progress, Text } from "@mantine/core";
import { useForm } from "@mantine/form";
import { IconFileImport } from "@tabler/icons-react";
import { useState } from "react";
import { Dialog } from "@/components/Dialog";
import { Form } from "@/components/Form";
import { postForm } from "@/lib/api/forms";
import { useSession } from "@/lib/api/session";

type Target = { track: string } | { procedure: string };

/** Takes in a track's model, or a procedure's detector, that another site has exported. */
export function ImportArchive({ into, disabled }: { into: Target; disabled: boolean }) {
  const [isOpen, setOpen] = useState(false);
  const title = "track" in into ? "Import a model" : "Import a detector";
  return (
    <>
      <Button
        variant="subtle"
        size="xs"
        leftSection={<IconFileImport size={14} />}
        disabled={disabled}
        onClick={() => setOpen(true)}
      >
        {title}
      </Button>
      {isOpen && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          <ImportForm into={into} onClose={() => setOpen(false)} />
        </Dialog>
      )}
    </>
  );
}

function ImportForm({ into, onClose }: { into: Target; onClose: () => void }) {
  const { isAdmin } = useSession();
  const [sent, setSent] = useState(0);
  const isModel = "track" in into;
  const form = useForm<{ file: File | null; addsLabels: boolean }>({
    initialValues: { file: null, addsLabels: false },
    validate: { file: (file) => (file ? null : "Choose the archive.") },
  });

  function save({ file, addsLabels }: typeof form.values) {
    const fields = { ...into, file: file!, ...(addsLabels && { add_labels: "true" }) };
    return postForm(`/api/v1/${isModel ? "models" : "detectors"}/import/`, fields, setSent).finally(() => setSent(0));
  }

  return (
    <Form form={form} save={save} onSaved={onClose} onCancel={onClose} submitLabel="Import">
      <Text size="sm" c="dimmed">
        It becomes the active version, unless it seems a step back.
        {isModel && " Its labels are matched with the track’s by name, and it is scored on your labelled cases."}
      </Text>
      <FileInput
        label="Archive"
        description="The zip that Export gave at the other site"
        accept=".zip,application/zip"
        leftSection={<IconFileImport size={16} />}
        data-autofocus
        {...form.getInputProps("file")}
      />
      {isModel && isAdmin && (
        <Checkbox
          label="Add the labels that the track lacks"
          {...form.getInputProps("addsLabels", { type: "checkbox" })}
        />
      )}
      {sent > 0 && <Progress size={4} value={sent * 100} aria-label="Upload" />}
    </Form>
  );
}
