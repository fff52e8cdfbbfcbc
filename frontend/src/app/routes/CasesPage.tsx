import { Button } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { Link, useNavigate } from "react-router";
import { onDemand } from "@/components/on-demand";
import { Page } from "@/components/Page";
import { CaseFilters } from "@/features/cases/CaseFilters";
import { CaseList } from "@/features/cases/CaseList";
import { PageDrop } from "@/features/uploads/FileDrop";
import { useSession } from "@/lib/api/session";
import { useUrlState } from "@/lib/url-state";

const ProcedureGuide = onDemand(async () => (await import("./ProcedureGuide")).ProcedureGuide);

export function CasesPage() {
  const navigate = useNavigate();
  const { isStaff } = useSession();
  const [query] = useUrlState();
  const add = (
    <Button component={Link} to="/cases/new" leftSection={<IconPlus size={16} />}>
      New case
    </Button>
  );
  return (
    <Page title="Cases" actions={add}>
      {isStaff && <ProcedureGuide procedure={query.get("procedure") ?? undefined} isAtHome />}
      <CaseFilters />
      <CaseList />
      <PageDrop
        prompt="Drop the files to start a new case"
        onFiles={(files) => void navigate("/cases/new", { state: files })}
      />
    </Page>
  );
}
