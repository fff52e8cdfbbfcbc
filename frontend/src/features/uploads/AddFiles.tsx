import { Button, Group } from "@mantine/core";
import { useState } from "react";
import { Dialog } from "@/components/Dialog";
import type { Recording } from "@/lib/api/schema";
import { arrivalsOf, type Chosen, FileChoice } from "./FileChoice";
import { uploads } from "./uploads";

interface AddFilesProps {
  caseId: string;
  files: File[];
  existing: Recording[];
  onClose: () => void;
}

/** Asks whether several files of one type follow each other, before it adds them to a case. */
export function AddFiles({ caseId, files, existing, onClose }: AddFilesProps) {
  const [chosen, setChosen] = useState<Chosen>({ files });

  function upload() {
    uploads.add(caseId, arrivalsOf(chosen, existing));
    onClose();
  }

  return (
    <Dialog title="Add files" size="lg" onClose={onClose}>
      <FileChoice value={chosen} onChange={setChosen} existing={existing} />
      <Group justify="flex-end" gap="xs" mt="lg">
        <Button variant="default" onClick={onClose}>
          Cancel
        </Button>
        <Button disabled={chosen.files.length === 0} onClick={upload} data-autofocus>
          Upload
        </Button>
      </Group>
    </Dialog>
  );
}
