import type { KeyFigure, Label, Report, Segment, Timeline, Track } from "@/lib/api/schema";

/** The page has room for no more. */
export const MAX_ROWS = 12;
const MAX_TRACKS = 2;

export interface ReportRow {
  label: Label;
  segments: Segment[];
  figures: KeyFigure[];
}

export interface ReportTrack {
  timeline: Timeline;
  rows: ReportRow[];
}

/** The tracks that have figures, or else the first that has a timeline, with the labels that occur in them. */
export function reportTracks(report: Pick<Report, "steps">, tracks: Track[], timelines: Timeline[]): ReportTrack[] {
  const figures = new Map(report.steps.map((one) => [one.step.id, one.figures]));
  const all = tracks.flatMap((track) => {
    const timeline = timelines.find((one) => one.track === track.id);
    const rows = track.labels.map((label) => ({
      label,
      segments: timeline?.segments.filter((segment) => segment.label === label.name) ?? [],
      figures: figures.get(label.id) ?? [],
    }));
    return timeline?.segments.length ? [{ timeline, rows: rows.filter(({ segments }) => segments.length > 0) }] : [];
  });
  const measured = all.filter(({ rows }) => rows.some((row) => row.figures.length > 0));
  return measured.length > 0 ? measured.slice(0, MAX_TRACKS) : all.slice(0, 1);
}

export const fallsShort = ({ standing }: KeyFigure) => standing !== null && standing !== "meets";

/** Those that fall short, then those that took longest, in the procedure's order. */
export function rowsThatFit(rows: ReportRow[]): ReportRow[] {
  const seconds = ({ segments }: ReportRow) => segments.reduce((total, { start, end }) => total + end - start, 0);
  const short = (row: ReportRow) => Number(row.figures.some(fallsShort));
  const kept = [...rows].sort((a, b) => short(b) - short(a) || seconds(b) - seconds(a)).slice(0, MAX_ROWS);
  return rows.filter((row) => kept.includes(row));
}
