import { LabelName } from "@/components/LabelName";
import type { Finding, KeyFigure, Report } from "@/lib/api/schema";
import { capitalize, formatClock, formatCount } from "@/lib/format";
import { METRICS } from "./metrics";
import classes from "./Report.module.css";
import { fallsShort, type ReportTrack, rowsThatFit } from "./report-rows";

interface Span {
  start: number;
  end: number;
}

interface ReportTimelineProps {
  report: Report;
  tracks: ReportTrack[];
  duration: number;
  /** The person's own time, where they had only a part of the case. */
  ownTime: Span[] | null;
}

/** The timeline with a row for each label, so that it reads in black and white, beside that label's figures. */
export function ReportTimeline({ report, tracks, duration, ownTime }: ReportTimelineProps) {
  const all = tracks.flatMap((track) => track.rows);
  const rows = rowsThatFit(all);
  const whole = report.steps.find(({ step }) => step.colour === null)?.figures ?? [];
  const figures = [...rows.flatMap((row) => row.figures), ...whole];
  const metrics = Object.keys(METRICS).filter((metric) => figures.some((one) => one.metric === metric));
  const end = all.reduce((latest, { segments }) => Math.max(latest, segments.at(-1)?.end ?? 0), duration) || 1;
  const cells = (ofRow: KeyFigure[]) =>
    metrics.map((metric) => <Figure key={metric} figure={ofRow.find((one) => one.metric === metric)} />);
  const moments = report.advice?.work_on ?? [];
  if (rows.length + whole.length === 0) return <p className={classes.note}>This case has no timeline yet.</p>;
  return (
    <>
      <div className={classes.figures} tabIndex={0} role="region" aria-label="Timeline and figures">
        <table>
          <thead>
            <tr>
              <th className={classes.names}>
                {capitalize(tracks.map((one) => one.timeline.track_name).join(" and "))}
              </th>
              <th>
                <div className={classes.axis}>
                  <span>0:00</span>
                  <span>{formatClock(end / 2)}</span>
                  <span>{formatClock(end)}</span>
                </div>
              </th>
              {metrics.map((metric) => (
                <th key={metric} className={classes.metric}>
                  {METRICS[metric]?.name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ label, segments, figures: ofRow }) => (
              <tr key={label.id}>
                <th scope="row">
                  <LabelName name={label.name} colour={undefined} />
                </th>
                <td>
                  <Lane spans={segments} end={end} colour={label.colour} moments={moments} label={label.name} />
                </td>
                {cells(ofRow)}
              </tr>
            ))}
            {(ownTime ?? whole.length > 0) && (
              <tr>
                <th scope="row">{ownTime ? "Their own time" : "Whole case"}</th>
                <td>{ownTime && <Lane spans={ownTime} end={end} colour="#66727d" />}</td>
                {cells(whole)}
              </tr>
            )}
          </tbody>
        </table>
      </div>
      <p className={classes.note}>
        {rows.length > 0 && "A maneuver’s figures are its average; a phase’s time is its total. "}
        {figures.some(({ band }) => band) &&
          "Under each is the reference’s range, and ▲ marks what is clearly past it. "}
        {figures.some(handOf) && "L or R is the hand that is further behind, or else the busier. "}
        {all.length > rows.length &&
          `${formatCount(all.length - rows.length, "more label is", "more labels are")} on the case’s page.`}
      </p>
    </>
  );
}

interface LaneProps {
  spans: Span[];
  end: number;
  colour: string;
  moments?: Finding[];
  label?: string;
}

function Lane({ spans, end, colour, moments = [], label }: LaneProps) {
  const percent = (seconds: number) => `${Math.min((100 * seconds) / end, 92)}%`;
  const least = end / 400; // or a short one would not print
  const path = spans.map((one) => `M${one.start} 0h${Math.max(one.end - one.start, least)}v1H${one.start}z`).join("");
  const numbered = moments
    .map((moment, index) => ({ ...moment, number: index + 1 }))
    .filter((one) => one.label === label);
  return (
    <div className={classes.lane} role="img" aria-label={formatCount(spans.length, "stretch", "stretches")}>
      <svg viewBox={`0 0 ${end} 1`} preserveAspectRatio="none">
        <path d={path} fill={colour} />
      </svg>
      {numbered
        .filter((one, index) => numbered.findIndex(({ start }) => start === one.start) === index)
        .map((moment) => (
          // Beside its stretch, on the side that has room.
          <b
            key={moment.start}
            style={
              moment.start > end - moment.end ? { right: percent(end - moment.start) } : { left: percent(moment.end) }
            }
          >
            {numbered.flatMap((one) => (one.start === moment.start ? [one.number] : [])).join(",")}
          </b>
        ))}
    </div>
  );
}

function handOf({ name }: KeyFigure): string | undefined {
  return /\((l|r)\w+ hand\)/.exec(name)?.[1]?.toUpperCase();
}

function Figure({ figure }: { figure: KeyFigure | undefined }) {
  if (!figure) return <td />;
  return (
    <td className={classes.figure} data-short={fallsShort(figure) || undefined}>
      <span>
        {figure.text} {handOf(figure)} {fallsShort(figure) && "▲"}
      </span>
      <small>{figure.reference_text}</small>
    </td>
  );
}
