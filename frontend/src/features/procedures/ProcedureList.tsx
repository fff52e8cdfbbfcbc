import { Button, NavLink, Paper } from "@mantine/core";
import { IconChevronRight, IconPlus, IconRoute } from "@tabler/icons-react";
import { Link } from "react-router";
import { Loaded } from "@/components/Loaded";
import { Notice } from "@/components/Notice";
import { Page } from "@/components/Page";
import { useProcedures } from "@/lib/api/directory";
import type { Procedure } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { capitalize, formatCount } from "@/lib/format";

function summarize({ tracks }: Procedure): string {
  const parts = tracks.map(({ name, labels }) => `${capitalize(name)}, ${formatCount(labels.length, "label")}`);
  return parts.join(" · ") || "No tracks";
}

export function ProcedureList() {
  const { isAdmin } = useSession();
  const add = isAdmin && (
    <Button component={Link} to="/procedures/new" leftSection={<IconPlus size={16} />}>
      Add a procedure
    </Button>
  );
  return (
    <Page
      title="Procedures"
      summary="Cases are compared, and models run, only within one procedure."
      actions={add}
      width={960}
    >
      <Paper withBorder className="rows" style={{ overflow: "hidden" }}>
        <Loaded query={useProcedures()}>
          {(procedures) =>
            procedures.length > 0 ? (
              procedures.map((procedure) => (
                <NavLink
                  key={procedure.id}
                  component={Link}
                  to={`/procedures/${procedure.id}`}
                  label={procedure.name}
                  description={summarize(procedure)}
                  rightSection={<IconChevronRight size={16} />}
                  styles={{ label: { fontWeight: 550 } }}
                  px="md"
                  py={10}
                />
              ))
            ) : (
              <Notice icon={IconRoute} title="No procedures yet">
                A procedure names the maneuvers, gestures or phases of one operation or exercise.{" "}
                {isAdmin ? "Add the first one." : "Ask an admin to add one."}
              </Notice>
            )
          }
        </Loaded>
      </Paper>
    </Page>
  );
}
