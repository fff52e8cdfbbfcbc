import { Anchor, Paper, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { LabelName } from "@/components/LabelName";
import { Section } from "@/components/Section";
import type { Cohort, CohortRow, Course } from "@/lib/api/schema";
import { formatCount, formatDate } from "@/lib/format";
import classes from "./Cohort.module.css";
import { caseLink, progressLink } from "./links";

const SHOWN = 5;
const NAMED = 3;

/** Who needs faculty's attention: those who are stuck, and those who have not practised. */
export function Attention({ cohort: { people, steps, idle_days }, course }: { cohort: Cohort; course: Course }) {
  const stuck = people.filter((row) => row.stuck.length > 0).sort((a, b) => b.stuck.length - a.stuck.length);
  const idle = people.filter((row) => row.is_idle).sort((a, b) => (a.last_date ?? "").localeCompare(b.last_date ?? ""));
  const isCompared = people.some(({ cells }) => cells.some(({ standing }) => standing));
  const byStep = steps
    .map((step) => ({ step, count: stuck.filter((row) => row.stuck.some((one) => one.step === step.id)).length }))
    .sort((a, b) => b.count - a.count);
  const [commonest, next] = byStep;
  const name = (row: CohortRow, metric?: string) => (
    <Anchor component={Link} to={progressLink(row.person, course, metric)} inherit fw={550}>
      {row.name}
    </Anchor>
  );
  return (
    <div className={classes.attention}>
      <Paper withBorder>
        <Section title="Who is stuck">
          <Text size="sm" mt={4}>
            {stuck.length > 0 &&
              `${stuck.length} of ${formatCount(people.length, "trainee")}, on time, movements or the use of both hands. `}
            {commonest && commonest.count > Math.max(next?.count ?? 0, 1) && (
              <>
                The commonest trouble is “{commonest.step.name}”, for {commonest.count} of them.
              </>
            )}
            {stuck.length === 0 &&
              (isCompared
                ? "Nobody has stayed short of the reference without gain for 4 cases or more, on time, movements or the use of both hands."
                : "Nobody can be compared yet. That needs timelines, and 3 cases marked as reference.")}
          </Text>
          <People rows={stuck}>
            {(row) => (
              <>
                {name(row, row.stuck[0]?.metric)}
                <Trouble row={row} steps={steps} />
              </>
            )}
          </People>
        </Section>
      </Paper>
      <Paper withBorder>
        <Section title="Who has not practised">
          <Text size="sm" mt={4}>
            {idle.length > 0
              ? `${formatCount(idle.length, "trainee has", "trainees have")} no case of this procedure in the last ${idle_days} days.`
              : `Everyone has a case in the last ${idle_days} days.`}
          </Text>
          <People rows={idle}>
            {(row) => (
              <>
                {name(row)}
                <Text span inherit c="dimmed">
                  {row.last_date ? `Last on ${formatDate(row.last_date)}` : "No case yet"}
                </Text>
              </>
            )}
          </People>
        </Section>
      </Paper>
    </div>
  );
}

/** The worst in figures, and the others by name. */
function Trouble({ row: { person, stuck }, steps }: { row: CohortRow; steps: Cohort["steps"] }) {
  const [worst, ...others] = stuck.map((figure) => ({ figure, step: steps.find(({ id }) => id === figure.step) }));
  if (!worst) return null;
  const { figure, step } = worst;
  const named = others.slice(0, NAMED).map((one) => one.step?.name);
  const more = others.length > NAMED ? ` and ${others.length - NAMED} more` : "";
  return (
    <span className={classes.trouble}>
      <LabelName name={step?.name ?? ""} colour={step?.colour ?? undefined} />: {figure.name}{" "}
      <Anchor component={Link} to={caseLink(figure.case, person)} inherit underline="always">
        {figure.text}
      </Anchor>
      , reference {figure.reference_text}.{" "}
      <Text span inherit c="dimmed">
        {others.length > 0 && `Also ${named.join(", ")}${more}.`}
      </Text>
    </span>
  );
}

function People({ rows, children }: { rows: CohortRow[]; children: (row: CohortRow) => ReactNode }) {
  const [isOpen, setOpen] = useState(false);
  if (rows.length === 0) return null;
  return (
    <>
      <ul className={`rows ${classes.people}`}>
        {rows.slice(0, isOpen ? undefined : SHOWN).map((row) => (
          <li key={row.person}>{children(row)}</li>
        ))}
      </ul>
      {rows.length > SHOWN && (
        <Anchor component="button" size="sm" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? "Show fewer" : `Show all ${rows.length}`}
        </Anchor>
      )}
    </>
  );
}
