import { Anchor, Paper, Table, Text, VisuallyHidden } from "@mantine/core";
import { Link } from "react-router";
import { LabelName } from "@/components/LabelName";
import type { Cohort, CohortRow, Course, KeyFigure } from "@/lib/api/schema";
import { formatCount, formatDate } from "@/lib/format";
import classes from "./Cohort.module.css";
import { caseLink, progressLink } from "./links";
import { useMetric } from "./metrics";
import { STANDINGS } from "./Standing";

interface CohortTableProps {
  cohort: Cohort;
  course: Course;
  /** Those on this page. */
  people: CohortRow[];
}

export function CohortTable({ cohort, course, people }: CohortTableProps) {
  const metric = useMetric();
  const cells = cohort.people.flatMap((row) => row.cells);
  const steps = cohort.steps.filter(({ id }) => cells.some(({ step }) => step === id));
  const isRated = cohort.people.some(({ rating }) => rating);
  return (
    <Paper withBorder className={classes.table} tabIndex={0} role="region" aria-label="Standings">
      <Table fz="sm" verticalSpacing={5}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Trainee</Table.Th>
            {steps.map(({ id, name, colour }) => (
              <Table.Th key={id}>
                <LabelName name={name} colour={colour ?? undefined} />
                <div>{commonReference(cells.filter(({ step }) => step === id))}</div>
              </Table.Th>
            ))}
            {isRated && <Table.Th>Latest rating</Table.Th>}
            <Table.Th>Cases</Table.Th>
            <Table.Th>Last practised</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {people.map(({ person, name, cases, last_date, last_case, rating, ...row }) => (
            <Table.Tr key={person}>
              <Table.Th scope="row">
                <Anchor component={Link} to={progressLink(person, course, metric)} inherit fw={550}>
                  {name}
                </Anchor>
              </Table.Th>
              {steps.map(({ id }) => (
                <Table.Td key={id}>
                  <Cell figure={row.cells.find(({ step }) => step === id)} person={person} />
                </Table.Td>
              ))}
              {isRated && (
                <Table.Td>
                  {rating && (
                    <Anchor component={Link} to={caseLink(rating.case, person)} inherit>
                      {Math.round(rating.percent)}% {rating.rubric}
                    </Anchor>
                  )}
                </Table.Td>
              )}
              <Table.Td>{cases}</Table.Td>
              <Table.Td>
                {last_date && last_case ? (
                  <Anchor component={Link} to={caseLink(last_case, person)} inherit>
                    {formatDate(last_date)}
                  </Anchor>
                ) : (
                  "Never"
                )}
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      {people.length === 0 && (
        <Text size="sm" c="dimmed" p="sm">
          No trainee’s name matches.
        </Text>
      )}
    </Paper>
  );
}

/** The reference differs by hand, and for someone whose own case is part of it. */
function commonReference(figures: KeyFigure[]): string | null {
  const [text, ...others] = new Set(figures.flatMap(({ reference_text }) => reference_text ?? []));
  return text && others.length === 0 ? `Reference ${text}` : null;
}

function Cell({ figure, person }: { figure: KeyFigure | undefined; person: string }) {
  if (!figure) return <VisuallyHidden>Not measured</VisuallyHidden>;
  const { standing, band, name, text, reference_text } = figure;
  const mark = standing && STANDINGS[standing];
  const basis =
    band && `${formatCount(band.cases, "case")} by ${formatCount(band.people, "other person", "other people")}`;
  const words = mark ? `${mark.name}: ${name} ${text}; reference ${reference_text}, from ${basis}` : `${name} ${text}`;
  return (
    <Link
      to={caseLink(figure.case, person)}
      className={classes.cell}
      data-standing={standing}
      title={words}
      aria-label={words}
    >
      {mark && <mark.Icon size={13} aria-hidden />}
      {text}
    </Link>
  );
}
