import { Button, Paper, Text, TextInput, Title } from "@mantine/core";
import { IconDownload, IconSearch, IconUsers } from "@tabler/icons-react";
import { Link } from "react-router";
import { Loaded } from "@/components/Loaded";
import { SimulatedMark } from "@/components/Marks";
import { Notice } from "@/components/Notice";
import { Page } from "@/components/Page";
import { Pager, usePaging } from "@/components/Pager";
import type { Cohort, Course } from "@/lib/api/schema";
import { formatCount } from "@/lib/format";
import { useUrlState } from "@/lib/url-state";
import { courseParameters, useCohort } from "./api";
import { Attention } from "./Attention";
import { CourseChoice, MetricChoice } from "./Choices";
import classes from "./Cohort.module.css";
import { CohortTable } from "./CohortTable";
import { hiddenRatings } from "./hidden-ratings";
import { METRICS, useMetric } from "./metrics";
import shared from "./Progress.module.css";
import { type Standing, StandingMark, STANDINGS } from "./Standing";

export function CohortView() {
  const metric = useMetric();
  const query = useCohort(metric);
  const cohort = query.data;
  const course = cohort?.course;
  const actions = course && (
    <>
      <CourseChoice courses={cohort.courses} course={course} />
      <Button
        component="a"
        href={`/api/v1/cohort/export/?${new URLSearchParams(courseParameters(course))}`}
        download
        variant="default"
        size="xs"
        leftSection={<IconDownload size={14} />}
      >
        Export CSV
      </Button>
    </>
  );
  return (
    <Page
      title="Cohort"
      marks={course?.simulated && <SimulatedMark />}
      summary={course && `${course.name} · ${formatCount(cohort.people.length, "trainee")}`}
      actions={actions}
      width={1400}
    >
      <Loaded query={query} lines={8}>
        {(loaded) =>
          loaded.course && loaded.people.length > 0 ? (
            <Standings cohort={loaded} course={loaded.course} isStale={query.isPlaceholderData} />
          ) : (
            <Empty />
          )
        }
      </Loaded>
    </Page>
  );
}

function Empty() {
  const action = (
    <Button component={Link} to="/cases/new">
      New case
    </Button>
  );
  return (
    <Paper withBorder>
      <Notice icon={IconUsers} title="No trainee has practised yet" action={action}>
        Trainees appear here once there is a case with a procedure and someone who operated.
      </Notice>
    </Paper>
  );
}

function Standings({ cohort, course, isStale }: { cohort: Cohort; course: Course; isStale: boolean }) {
  const [query, change] = useUrlState();
  const metric = useMetric();
  const { limit, offset } = usePaging();
  const search = query.get("search") ?? "";
  const people = cohort.people.filter(({ name }) => name.toLowerCase().includes(search.trim().toLowerCase()));
  const cells = cohort.people.flatMap((row) => row.cells);
  return (
    <div className={classes.standings} data-stale={isStale || undefined} aria-busy={isStale}>
      <Attention cohort={cohort} course={course} />
      <section aria-label="Everyone">
        <div className={shared.heading}>
          <Title order={2}>Everyone’s latest case</Title>
          <MetricChoice metrics={cohort.metrics} metric={metric} />
        </div>
        <div className={shared.heading} style={{ margin: "6px 0 10px" }}>
          <Text size="sm" c="dimmed">
            {cells.length > 0
              ? `${METRICS[metric]?.meaning} Each value opens its case.`
              : "No case has this measure for a maneuver or phase yet. That needs a timeline: label a case, or train a model."}
          </Text>
          {(cohort.people.length > 10 || search) && (
            <TextInput
              aria-label="Find a trainee"
              placeholder="Find a trainee"
              size="xs"
              leftSection={<IconSearch size={14} />}
              value={search}
              onChange={(event) => change({ search: event.target.value, page: null })}
            />
          )}
        </div>
        <CohortTable cohort={cohort} course={course} people={people.slice(offset, offset + limit)} />
        <Pager hasNext={offset + limit < people.length} />
        <dl className={classes.key}>
          {(Object.keys(STANDINGS) as Standing[]).map((standing) => (
            <div key={standing}>
              <dt>
                <StandingMark standing={standing} />
              </dt>
              <dd>{STANDINGS[standing].meaning}</dd>
            </div>
          ))}
        </dl>
        <Text size="xs" c="dimmed" mt="xs">
          Each person is compared with the reference cases in which they had no part, and there must be three. Of two
          hands, the one that is further behind is shown. {hiddenRatings(cohort.hidden_ratings)}
        </Text>
      </section>
    </div>
  );
}
