/** A file to upload, and its number where it is one part of a longer recording. */
export interface Arrival {
  file: File;
  part?: number;
}

function suffixOf(file: File): string {
  return /\.([^.]+)$/.exec(file.name)?.[1]?.toLowerCase() ?? "";
}

/** Whether some of the files are of one type, and so might be the parts of one recording. */
export function mayBeParts(files: File[]): boolean {
  return new Set(files.map(suffixOf)).size < files.length;
}

/** The files in the order of their names, with 2 before 10. As parts, those of one type are numbered in turn. */
export function arrange(files: File[], asParts = false): Arrival[] {
  const sorted = files.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  return sorted.map((file) => {
    const alike = sorted.filter((other) => suffixOf(other) === suffixOf(file));
    return asParts && alike.length > 1 ? { file, part: alike.indexOf(file) + 1 } : { file };
  });
}

/** The same for a file each time that it is added to a case. */
export function fingerprint(caseId: string, file: File): string {
  return [caseId, file.name, file.size, file.lastModified].join("/");
}
