import { arrange, lookLikeParts } from "./arrivals";

/** The end of a name that tells apart the files of one case. */
const WITHIN_CASE = /(^|[ _.-]+)((cam|camera|capture|view|part|arm)[ _.-]*\d+|left|right|video|kinematics|motion)$/;

function caseNameOf({ name }: File): string {
  let stem = name.toLowerCase().replace(/\.\d*[a-z][^.]*$/, "");
  while (WITHIN_CASE.test(stem)) stem = stem.replace(WITHIN_CASE, "");
  return stem;
}

/** The files of several cases, case by case. Those with one name, such as 3.mp4 and 3.csv, belong together. */
export function byCase(files: File[]): Map<string, File[]> {
  const cases = new Map<string, File[]>();
  for (const { file } of arrange(files)) cases.set(caseNameOf(file), [...(cases.get(caseNameOf(file)) ?? []), file]);
  return cases;
}

/** The answer to offer the user. Two files may be two arms, and numbered videos the parts of one operation. */
export function lookLikeCases(files: File[]): boolean {
  const cases = [...byCase(files).values()];
  if (cases.length < 2) return false;
  const suffixes = files.map(({ name }) => name.toLowerCase().split(".").at(-1));
  const areMany = suffixes.some((suffix) => suffixes.filter((other) => other === suffix).length > 2);
  return cases.every(({ length }) => length > 1) || (cases.length > 2 && areMany && !lookLikeParts(files));
}
