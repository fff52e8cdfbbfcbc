import type { Recording } from "@/lib/api/schema";

/** A file to upload, and its number where it is one part of a longer recording. */
export interface Arrival {
  file: File;
  part?: number;
  /** More of what the server is told about it, such as its room camera. */
  fields?: Record<string, string>;
}

const TABLES = ["csv", "tsv", "txt", "parquet"];
/** A number after one of these counts things that run side by side. */
const SIDE_BY_SIDE = /(?<![a-z])(cam|camera|capture|ch|channel|view|angle|eye|stream|input|room)[ _.#-]*$/;

/** DICOM files often have none, or end in a piece of their UID. */
function suffixOf(file: File): string {
  return /\.(\d*[a-z][^.]*)$/i.exec(file.name)?.[1]?.toLowerCase() ?? "";
}

const isTable = (file: File) => TABLES.includes(suffixOf(file));

/** The files of each type that has several, in the order of their names, with 2 before 10. */
function runsOf(files: File[]): File[][] {
  const sorted = inOrder(files);
  return [...new Set(sorted.map(suffixOf))]
    .map((suffix) => sorted.filter((file) => suffixOf(file) === suffix))
    .filter((run) => run.length > 1);
}

function inOrder(files: File[]): File[] {
  return files.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
}

/** Whether some of the files are of one type, and so might be the parts of one recording. */
export function mayBeParts(files: File[]): boolean {
  return runsOf(files).length > 0;
}

/** The answer to offer the user: yes for videos whose names differ in one number, unless that counts cameras. */
export function lookLikeParts(files: File[]): boolean {
  const runs = runsOf(files);
  return runs.length > 0 && runs.every((run) => !run.some(isTable) && areNumbered(run));
}

function areNumbered(files: File[]): boolean {
  // Text and numbers alternate, so the numbers are at odd places.
  const names = files.map(({ name }) => name.toLowerCase().split(/(\d+)/));
  const first = names[0]!;
  if (names.some(({ length }) => length !== first.length)) return false;
  const [place, another] = [...first.keys()].filter((at) => names.some((name) => name[at] !== first[at]));
  return place !== undefined && another === undefined && place % 2 === 1 && !SIDE_BY_SIDE.test(first[place - 1]!);
}

/** The files in the order of their names. As parts, those of one type are numbered on from the case's own. */
export function arrange(files: File[], asParts = false, existing: Pick<Recording, "kind" | "part">[] = []): Arrival[] {
  const runs = asParts ? runsOf(files) : [];
  const lastPart = (wanted: string) =>
    Math.max(0, ...existing.map(({ kind, part = 0 }) => (kind === wanted ? part : 0)));
  const lastParts = { video: lastPart("video"), kinematics: lastPart("kinematics") };
  return inOrder(files).map((file) =>
    runs.some((run) => run.includes(file))
      ? { file, part: ++lastParts[isTable(file) ? "kinematics" : "video"] }
      : { file },
  );
}

/** By its content, since the server would take a file with no known suffix for a table. */
export async function isDicom(file: Blob): Promise<boolean> {
  return (await file.slice(128, 132).text()) === "DICM";
}

/** The same for a file each time that it is added to a case in the same way. */
export function fingerprint(caseId: string, file: File, fields: Arrival["fields"] = {}): string {
  return [caseId, file.name, file.size, file.lastModified, ...Object.values(fields)].join("/");
}
