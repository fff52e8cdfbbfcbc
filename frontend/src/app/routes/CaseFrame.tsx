import { Badge, Button } from "@mantine/core";
import { IconUpload } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { ReferenceMark, SimulatedMark } from "@/components/Marks";
import { Page } from "@/components/Page";
import { titleOf } from "@/features/cases/api";
import { CaseActions } from "@/features/cases/CaseActions";
import { CurrentJob } from "@/features/jobs/JobNews";
import { FilePicker } from "@/features/uploads/FileDrop";
import type { Case } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { capitalize, formatDate } from "@/lib/format";
import { useUrlState } from "@/lib/url-state";
import type { CaseData } from "./use-case-data";

export const WIDTH = 1800;
const VIEWS = ["procedure", "room"] as const;

interface CaseFrameProps {
  kase: Case;
  data: CaseData;
  view: (typeof VIEWS)[number];
  /** Null where the user may add none. */
  onFiles: ((files: File[]) => void) | null;
  children: ReactNode;
}

/** The heading that both views of a case have. */
export function CaseFrame({ kase, data, view, onFiles, children }: CaseFrameProps) {
  const { isAdmin } = useSession();
  const [, change] = useUrlState();
  const marks = (
    <>
      {kase.simulated && <SimulatedMark />}
      {kase.is_reference && <ReferenceMark />}
      {kase.tags.map((tag) => (
        <Badge key={tag} color="gray" fw={500}>
          {tag}
        </Badge>
      ))}
      <CurrentJob jobs={data.jobs} />
    </>
  );
  const procedure = kase.procedure_name ?? (view === "procedure" && "No procedure");
  const facts = [kase.participant_names.join(", "), procedure, kase.room_name, formatDate(kase.date)];
  const actions = (
    <>
      {(isAdmin || kase.room || view === "room") && (
        <Button.Group aria-label="View" w={{ base: "100%", xs: "auto" }}>
          {VIEWS.map((one) => (
            <Button
              key={one}
              size="xs"
              flex="auto"
              variant={one === view ? "filled" : "default"}
              aria-pressed={one === view}
              onClick={() => change({ view: one, tab: null, page: null })}
            >
              {capitalize(one)}
            </Button>
          ))}
        </Button.Group>
      )}
      {onFiles && (
        <FilePicker onFiles={onFiles}>
          {(open) => (
            <Button variant="default" size="xs" leftSection={<IconUpload size={14} />} onClick={open}>
              Add files
            </Button>
          )}
        </FilePicker>
      )}
      {kase.can_edit && <CaseActions kase={kase} operators={data.operators.data} />}
    </>
  );
  return (
    <Page
      title={titleOf(kase)}
      marks={marks}
      summary={facts.filter(Boolean).join(" · ")}
      actions={actions}
      width={WIDTH}
    >
      {children}
    </Page>
  );
}
