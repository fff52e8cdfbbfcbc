import { Badge, Button, Menu } from "@mantine/core";
import { IconClipboardCheck, IconHandFinger, IconHistory, IconPrinter, IconTag, IconUpload } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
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
import { WIDTH } from "./WithCase";

const VIEWS = ["procedure", "room"] as const;
const LOOKS = { variant: "default", size: "xs" };

interface CaseFrameProps {
  kase: Case;
  data: CaseData;
  view: (typeof VIEWS)[number];
  /** Null where the user may add none. */
  onFiles: ((files: File[]) => void) | null;
  /** The page has one task, and no actions. */
  bare?: boolean;
  children: ReactNode;
}

/** The heading that both views of a case have. */
export function CaseFrame({ kase, data, view, onFiles, bare, children }: CaseFrameProps) {
  const { isAdmin, isStaff } = useSession();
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
  const isPlayable = view === "procedure" && kase.duration > 0;
  const markSteps = isPlayable && data.mayMarkSteps && !data.isOnlyHolds ? () => change({ steps: "mine" }) : null;
  const page = (name: string) => `/cases/${kase.id}/${name}`;
  const more = (pickFiles?: () => void) => (
    <CaseActions kase={kase} operators={data.operators.data}>
      {markSteps && isStaff && (
        <Menu.Item leftSection={<IconHandFinger size={16} />} onClick={markSteps}>
          I did these steps
        </Menu.Item>
      )}
      {pickFiles && (
        <Menu.Item leftSection={<IconUpload size={16} />} onClick={pickFiles}>
          Add files
        </Menu.Item>
      )}
      {isPlayable && (
        <Menu.Item component={Link} to={page("report")} leftSection={<IconPrinter size={16} />}>
          Printable report
        </Menu.Item>
      )}
      {isAdmin && (
        <Menu.Item component={Link} to={`/settings/audit?find=${kase.id}`} leftSection={<IconHistory size={16} />}>
          Audit log
        </Menu.Item>
      )}
    </CaseActions>
  );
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
      {isPlayable && isStaff && !data.isOnlyHolds && (
        <Button component={Link} to={page("label")} {...LOOKS} leftSection={<IconTag size={14} />}>
          Label
        </Button>
      )}
      {markSteps && !isStaff && (
        <Button {...LOOKS} leftSection={<IconHandFinger size={14} />} onClick={markSteps}>
          I did these steps
        </Button>
      )}
      {isPlayable && kase.can_edit && (
        <Button component={Link} to={page("review")} {...LOOKS} leftSection={<IconClipboardCheck size={14} />}>
          {isStaff ? "Review" : "Ask for a review"}
        </Button>
      )}
      {(kase.can_edit || isPlayable) && (onFiles ? <FilePicker onFiles={onFiles}>{more}</FilePicker> : more())}
    </>
  );
  return (
    <Page
      title={titleOf(kase)}
      marks={marks}
      summary={facts.filter(Boolean).join(" · ")}
      actions={!bare && actions}
      width={WIDTH}
    >
      {children}
    </Page>
  );
}
