import { Box, Button, Paper, Select, Text, Title } from "@mantine/core";
import { IconChartLine } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { Loaded } from "@/components/Loaded";
import { SimulatedMark } from "@/components/Marks";
import { Notice } from "@/components/Notice";
import { Page } from "@/components/Page";
import { NotFound } from "@/components/Refusals";
import { ApiError } from "@/lib/api/client";
import { asOptions, usePeople } from "@/lib/api/directory";
import type { Progress } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { formatCount, formatDate } from "@/lib/format";
import { useUrlState } from "@/lib/url-state";
import { useProgress } from "./api";
import { MetricCard, ScoreCard } from "./Cards";
import { CourseChoice, MetricChoice } from "./Choices";
import { hiddenRatings } from "./hidden-ratings";
import { METRICS, useMetric } from "./metrics";
import classes from "./Progress.module.css";

export function PersonProgress() {
  const { person: user, isStaff } = useSession();
  const person = useUrlState()[0].get("person") ?? user.id;
  const query = useProgress(person);
  if (query.error instanceof ApiError && [400, 404].includes(query.error.status)) {
    return (
      <NotFound title="You cannot open this progress">
        The person or the procedure is gone, or it is someone else’s. Only faculty see other people’s progress.
      </NotFound>
    );
  }
  const progress = query.data;
  const isOwn = person === user.id;
  return (
    <Page
      title={isOwn ? "Your progress" : (progress?.person_name ?? "Progress")}
      marks={progress?.course?.simulated && <SimulatedMark />}
      summary={progress && summaryOf(progress)}
      actions={
        <>
          {isStaff && <PersonChoice person={person} />}
          {progress && <CourseChoice courses={progress.courses} course={progress.course} />}
        </>
      }
    >
      <Loaded query={query} lines={8}>
        {(loaded) => <Charts progress={loaded} isOwn={isOwn} />}
      </Loaded>
    </Page>
  );
}

function summaryOf({ course, cases }: Progress): string {
  const dates = new Set([cases[0], cases.at(-1)].flatMap((one) => (one ? [formatDate(one.date)] : [])));
  return course
    ? [course.name, formatCount(cases.length, "case"), [...dates].join(" to ")].filter(Boolean).join(" · ")
    : "";
}

function PersonChoice({ person }: { person: string }) {
  const [, change] = useUrlState();
  return (
    <Select
      aria-label="Person"
      size="xs"
      searchable
      allowDeselect={false}
      limit={50}
      data={asOptions(usePeople().data)}
      value={person}
      onChange={(chosen) => change({ person: chosen })}
    />
  );
}

function Charts({ progress, isOwn }: { progress: Progress; isOwn: boolean }) {
  const { highlights, series, ratings, steadiness, notice, hidden_ratings } = progress;
  const metric = useMetric();
  if (series.length + ratings.length + steadiness.length + hidden_ratings === 0) {
    const action = (
      <Button component={Link} to={progress.cases.length > 0 ? `/?person=${progress.person}` : "/cases/new"}>
        {progress.cases.length > 0 ? "Open the cases" : "New case"}
      </Button>
    );
    return (
      <Paper withBorder>
        <Notice icon={IconChartLine} title="No progress to show yet" action={action}>
          {notice}
        </Notice>
      </Paper>
    );
  }
  const shown = series.filter((one) => one.metric === metric);
  const scores = (all: Progress["ratings"], page = "") =>
    all.map((one) => <ScoreCard key={one.name} series={one} progress={progress} page={page} />);
  return (
    <>
      {(highlights.length > 0 || notice) && (
        <Paper withBorder component="section" aria-label="In short" className={classes.highlights}>
          {highlights.map((text) => (
            <p key={text}>{text}</p>
          ))}
          {notice && (
            <Text size="sm" c="dimmed">
              {notice}
            </Text>
          )}
        </Paper>
      )}
      {steadiness.length > 0 && <Part title="Steadiness">{scores(steadiness, "/steadiness")}</Part>}
      {series.length > 0 && (
        <Part
          title="Case by case"
          choice={<MetricChoice metrics={series.map((one) => one.metric)} metric={metric} />}
          note={
            shown.length > 0 ? `${METRICS[metric]?.meaning} Each point opens its case.` : "No case has this measure."
          }
        >
          {shown.map((one) => (
            <MetricCard key={one.step.id + one.name} series={one} progress={progress} />
          ))}
        </Part>
      )}
      <Part title="Ratings" note={hiddenRatings(hidden_ratings) ?? (ratings.length === 0 && noRatings(isOwn))}>
        {scores(ratings)}
      </Part>
      {series.length > 0 && (
        <Text size="xs" c="dimmed" mt="lg" maw={760}>
          A trend is named only from 4 cases on, and only where their order is unlikely to be chance. The reference
          never includes {isOwn ? "your" : "this person’s"} own cases. Peers appear as one rounded figure, where five or
          more other trainees have the measure.
        </Text>
      )}
    </>
  );
}

function noRatings(isOwn: boolean): string {
  return `No whole case has been rated yet. Open a case to ${isOwn ? "ask for a review" : "rate it"}.`;
}

function Part({
  title,
  choice,
  note,
  children,
}: {
  title: string;
  choice?: ReactNode;
  note?: ReactNode;
  children: ReactNode;
}) {
  return (
    <Box component="section" aria-label={title} mt="lg">
      <div className={classes.heading}>
        <Title order={2}>{title}</Title>
        {choice}
      </div>
      {note && (
        <Text size="sm" c="dimmed" mt={4}>
          {note}
        </Text>
      )}
      <div className={classes.cards}>{children}</div>
    </Box>
  );
}
