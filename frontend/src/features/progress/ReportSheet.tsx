import type { ReactNode } from "react";
import { Logo } from "@/components/Logo";
import type { Case, CaseRating, Finding, OperatorRange, Report, Timeline, Track } from "@/lib/api/schema";
import { formatClock, formatCount, formatDate, formatDuration, formatTimestamp } from "@/lib/format";
import { hiddenRatings } from "./hidden-ratings";
import classes from "./Report.module.css";
import { reportTracks } from "./report-rows";
import { ReportTimeline } from "./ReportTimeline";

const MAX_RATINGS = 6;
const MAX_LABEL = 40;
const ROOMY_ROWS = 7;

interface ReportSheetProps {
  report: Report;
  kase: Case;
  title: string;
  organization: string;
  tracks: Track[];
  timelines: Timeline[];
  operators: OperatorRange[];
}

/** One page, A4 or Letter, with no picture from the footage. Each part has a limit, and says what it leaves out. */
export function ReportSheet({ report, kase, title, organization, operators, ...labelling }: ReportSheetProps) {
  const { person, seconds, advice, notice } = report;
  const tracks = reportTracks(report, labelling.tracks, labelling.timelines);
  const isPart = seconds !== null && seconds < kase.duration - 1;
  const length = isPart
    ? `${formatDuration(seconds)} of ${formatDuration(kase.duration)}`
    : formatDuration(kase.duration);
  const isCrowded = tracks.flatMap(({ rows }) => rows).length > ROOMY_ROWS;
  const steps = [notice, advice?.next_step].filter(Boolean).join(" ");
  return (
    <article className={classes.sheet} aria-label="Report" data-crowded={isCrowded || undefined}>
      <header>
        <div className={classes.top}>
          <Logo />
          <span className={classes.line}>{organization}</span>
          {kase.simulated && <strong className={classes.simulated}>Simulated: no real person or patient</strong>}
        </div>
        <h1 className={classes.line}>{title}</h1>
        <dl className={classes.facts}>
          <Fact name="Operator">{person?.name ?? (kase.participant_names.join(", ") || "Not named")}</Fact>
          <Fact name="Procedure">{kase.procedure_name ?? "Not chosen"}</Fact>
          <Fact name="Date">{formatDate(kase.date)}</Fact>
          <Fact name={isPart ? "Their time" : "Length"}>{kase.duration ? length : "No recording"}</Fact>
        </dl>
      </header>
      {advice && advice.work_on.length + advice.went_well.length > 0 && (
        <div className={classes.advice}>
          <Findings title="What to work on" findings={advice.work_on} numbered />
          <Findings title="What went well" findings={advice.went_well} />
        </div>
      )}
      {steps && (
        <section>
          <h2>Next step</h2>
          <p className={classes.text}>{steps}</p>
        </section>
      )}
      <section>
        <h2>Timeline and key figures</h2>
        <ReportTimeline
          report={report}
          tracks={tracks}
          duration={kase.duration}
          ownTime={isPart ? operators.filter((range) => range.person === person?.id) : null}
        />
      </section>
      <Ratings ratings={report.ratings} hidden={report.hidden_ratings} />
      <footer>
        <h2>What this rests on</h2>
        <p>
          {basisOf(report)} {tracks.map(({ timeline }) => sourceOf(timeline)).join(" ")} The figures show economy, not
          whether the work was safe or sound. Maneuvra is a teaching tool, not a medical device. As of{" "}
          {formatTimestamp(new Date().toISOString())}.
        </p>
      </footer>
    </article>
  );
}

function Fact({ name, children }: { name: string; children: ReactNode }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd className={classes.line}>{children}</dd>
    </div>
  );
}

function Findings({ title, findings, numbered }: { title: string; findings: Finding[]; numbered?: boolean }) {
  if (findings.length === 0) return null;
  return (
    <section>
      <h2>{title}</h2>
      <ol>
        {findings.map((finding, index) => (
          <li key={index}>
            <b aria-hidden>{numbered ? index + 1 : "✓"}</b>
            <div>
              <h3>
                {shortened(finding.title, finding.label)} <small>at {formatClock(finding.start)}</small>
              </h3>
              <p className={classes.text}>{shortened(finding.text, finding.label)}</p>
              {numbered && !findings.slice(0, index).some(({ tip }) => tip === finding.tip) && (
                <p className={`${classes.text} ${classes.tip}`}>{finding.tip}</p>
              )}
            </div>
          </li>
        ))}
      </ol>
    </section>
  );
}

/** Cuts a long label short, since what follows it is the point. */
function shortened(text: string, label: string | null): string {
  return label && label.length > MAX_LABEL
    ? text.replace(label.slice(1), () => `${label.slice(1, MAX_LABEL - 1)}…`)
    : text;
}

function Ratings({ ratings, hidden }: { ratings: CaseRating[]; hidden: number }) {
  const more = ratings.length - MAX_RATINGS;
  const notes = [
    ratings.length + hidden === 0 && "Nobody has rated this work.",
    more > 0 && `${formatCount(more, "more rating is", "more ratings are")} on the case’s page.`,
    hiddenRatings(hidden),
  ].filter(Boolean);
  return (
    <section>
      <h2>Ratings</h2>
      <ul className={classes.ratings}>
        {ratings.slice(0, MAX_RATINGS).map(({ rubric, rater, total, maximum, start, end }, index) => (
          <li key={index}>
            <strong>
              {total} of {maximum}
            </strong>
            {start !== null && end !== null && <span>{`for ${formatClock(start)} to ${formatClock(end)}`}</span>}
            <span className={classes.line}>{rubric}</span>
            <span className={`${classes.line} ${classes.tip}`}>{rater}</span>
          </li>
        ))}
      </ul>
      {notes.length > 0 && <p className={classes.note}>{notes.join(" ")}</p>}
    </section>
  );
}

function basisOf({ advice, steps }: Report): string {
  const bands = steps.flatMap(({ figures }) => figures.flatMap(({ band }) => band ?? []));
  const rests = [...bands, ...(advice?.work_on ?? []), ...(advice?.went_well ?? [])];
  if (rests.length === 0) return "Nothing was compared with a reference.";
  function counted(counts: number[], one: string, many?: string): string {
    const [least, most] = [Math.min(...counts), Math.max(...counts)];
    return `${least < most ? `${least} to ` : ""}${formatCount(most, one, many)}`;
  }
  const cases = counted(
    rests.map((one) => one.cases),
    "reference case",
  );
  const people = counted(
    rests.map((one) => one.people),
    "other person",
    "other people",
  );
  return `Each comparison rests on ${cases} by ${people}.`;
}

function sourceOf({ track_name, source, approved }: Timeline): string {
  const made = {
    model: "made by a model",
    person: "made by a person",
    import: "imported",
    derived: "derived from another track",
  };
  const caveat = source === "model" ? "; nobody has approved it, and it may be wrong" : "; it is not yet approved";
  return `The ${track_name} timeline was ${made[source]}${approved ? ", and approved" : caveat}.`;
}
