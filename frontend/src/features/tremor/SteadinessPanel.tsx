import { Anchor, Group } from "@mantine/core";
import { Link } from "react-router";
import type { Case, CaseSteadiness } from "@/lib/api/schema";
import { Answer } from "./Answer";
import { ShakiestMoment } from "./ShakiestMoment";

/** Steadiness beside a case's player. */
export function SteadinessPanel({ kase, report }: { kase: Case; report: CaseSteadiness }) {
  return (
    <Answer kase={kase} report={report} title="Steadiness" brief={!report.only_holds}>
      <Group gap="4px 12px" mt="sm" justify="space-between">
        {report.figures && <ShakiestMoment amplitude={report.figures.steadiness.band_over_time} />}
        <Anchor component={Link} to={`/cases/${kase.id}/steadiness`} fz="xs" fw={550}>
          Spectrum and more
        </Anchor>
      </Group>
    </Answer>
  );
}
