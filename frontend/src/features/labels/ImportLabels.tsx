import { Button } from "@mantine/core";
import { IconFileImport } from "@tabler/icons-react";
import { useState } from "react";
import { onDemand } from "@/components/on-demand";
import type { Track } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";

const LabelFileDialog = onDemand(async () => (await import("./LabelFileDialog")).LabelFileDialog);

/** Nothing is shown to a trainee, or for a case with no tracks. */
export function ImportLabels({ caseId, tracks }: { caseId: string; tracks: Track[] }) {
  const { isStaff } = useSession();
  const [isOpen, setOpen] = useState(false);
  if (!isStaff || tracks.length === 0) return null;
  return (
    <>
      <Button variant="default" size="xs" leftSection={<IconFileImport size={14} />} onClick={() => setOpen(true)}>
        Import labels
      </Button>
      {isOpen && <LabelFileDialog caseId={caseId} tracks={tracks} onClose={() => setOpen(false)} />}
    </>
  );
}
