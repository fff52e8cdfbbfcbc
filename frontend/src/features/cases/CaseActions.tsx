import { Menu } from "@mantine/core";
import { IconDots, IconPencil, IconTrash } from "@tabler/icons-react";
import { type ReactNode, useRef, useState } from "react";
import { useNavigate } from "react-router";
import { Confirmation } from "@/components/Confirmation";
import { IconButton } from "@/components/IconButton";
import { onDemand } from "@/components/on-demand";
import type { Case, OperatorRange } from "@/lib/api/schema";
import { deleteCase, titleOf } from "./api";
import { ExportItems } from "./ExportItems";

const EditCase = onDemand(async () => (await import("./EditCase")).EditCase);

interface CaseActionsProps {
  kase: Case;
  operators: OperatorRange[] | undefined;
  /** More items of the menu. */
  children?: ReactNode;
}

/** What is done to a case now and then, in one menu. */
export function CaseActions({ kase, operators, children }: CaseActionsProps) {
  const [dialog, setDialog] = useState<"edit" | "delete" | null>(null);
  const opener = useRef<HTMLButtonElement>(null);
  const navigate = useNavigate();
  const close = () => setDialog(null);

  function open(name: typeof dialog) {
    opener.current?.focus(); // where the dialog leaves the focus, since the menu's item will be gone
    setDialog(name);
  }

  async function remove() {
    await deleteCase(kase.id);
    await navigate("/", { replace: true });
  }

  return (
    <>
      <Menu position="bottom-end" width={220} returnFocus={dialog === null}>
        <Menu.Target>
          <IconButton ref={opener} label="More" icon={IconDots} variant="default" size={30} />
        </Menu.Target>
        <Menu.Dropdown>
          {kase.can_edit && (
            <Menu.Item leftSection={<IconPencil size={16} />} onClick={() => open("edit")}>
              Edit
            </Menu.Item>
          )}
          {children}
          {kase.duration > 0 && <ExportItems id={kase.id} />}
          {kase.can_delete && (
            <>
              <Menu.Divider />
              <Menu.Item leftSection={<IconTrash size={16} />} onClick={() => open("delete")}>
                Delete case
              </Menu.Item>
            </>
          )}
        </Menu.Dropdown>
      </Menu>
      {dialog === "edit" && operators && <EditCase kase={kase} operators={operators} onClose={close} />}
      {dialog === "delete" && (
        <Confirmation title={`Delete “${titleOf(kase)}”?`} verb="Delete" action={remove} onClose={close} leavesPage>
          Its recordings, timelines, ratings and feedback go with it. This cannot be undone.
        </Confirmation>
      )}
    </>
  );
}
