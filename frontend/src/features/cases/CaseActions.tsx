import { Button } from "@mantine/core";
import { IconPencil, IconTrash } from "@tabler/icons-react";
import { useState } from "react";
import { useNavigate } from "react-router";
import { Confirmation } from "@/components/Confirmation";
import { IconButton } from "@/components/IconButton";
import { onDemand } from "@/components/on-demand";
import type { Case, OperatorRange } from "@/lib/api/schema";
import { deleteCase, titleOf } from "./api";

const EditCase = onDemand(async () => (await import("./EditCase")).EditCase);

interface CaseActionsProps {
  kase: Case;
  operators: OperatorRange[] | undefined;
}

export function CaseActions({ kase, operators }: CaseActionsProps) {
  const [dialog, setDialog] = useState<"edit" | "delete" | null>(null);
  const navigate = useNavigate();
  const close = () => setDialog(null);

  async function remove() {
    await deleteCase(kase.id);
    await navigate("/", { replace: true });
  }

  return (
    <>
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
