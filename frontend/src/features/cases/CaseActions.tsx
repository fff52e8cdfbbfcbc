import { Button, FileButton } from "@mantine/core";
import { IconPencil, IconTrash, IconUpload } from "@tabler/icons-react";
import { useRef, useState } from "react";
import { useNavigate } from "react-router";
import { Confirmation } from "@/components/Confirmation";
import { IconButton } from "@/components/IconButton";
import type { Case, OperatorRange } from "@/lib/api/schema";
import { deleteCase, titleOf } from "./api";
import { EditCase } from "./EditCase";

interface CaseActionsProps {
  kase: Case;
  operators: OperatorRange[] | undefined;
  onFiles: (files: File[]) => void;
}

export function CaseActions({ kase, operators, onFiles }: CaseActionsProps) {
  const [dialog, setDialog] = useState<"edit" | "delete" | null>(null);
  const resetFiles = useRef<() => void>(null);
  const navigate = useNavigate();
  const close = () => setDialog(null);

  function addFiles(files: File[]) {
    onFiles(files);
    resetFiles.current?.(); // so that the same file can be chosen again
  }

  async function remove() {
    await deleteCase(kase.id);
    await navigate("/", { replace: true });
  }

  return (
    <>
      <FileButton multiple onChange={addFiles} resetRef={resetFiles}>
        {(props) => (
          <Button variant="default" size="xs" leftSection={<IconUpload size={14} />} {...props}>
            Add files
          </Button>
        )}
      </FileButton>
      <Button variant="default" size="xs" leftSection={<IconPencil size={14} />} onClick={() => setDialog("edit")}>
        Edit
      </Button>
      {kase.can_delete && (
        <IconButton
          label="Delete case"
          icon={IconTrash}
          variant="default"
          size={30}
          onClick={() => setDialog("delete")}
        />
      )}
      {dialog === "edit" && operators && <EditCase kase={kase} operators={operators} onClose={close} />}
      {dialog === "delete" && (
        <Confirmation title={`Delete “${titleOf(kase)}”?`} verb="Delete" action={remove} onClose={close} leavesPage>
          Its recordings, timelines, ratings and feedback go with it. This cannot be undone.
        </Confirmation>
      )}
    </>
  );
}
