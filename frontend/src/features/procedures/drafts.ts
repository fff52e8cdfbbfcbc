/** A procedure while it is being edited. */
import { randomId } from "@mantine/hooks";
import type { Label, Procedure, ProcedureOptions, TemplateTrack, Track, TrackRequest } from "@/lib/api/schema";

/** `row` names it in the form, since only what has been saved has an id. */
interface Row {
  row: string;
  id?: string;
  name: string;
}

export interface LabelDraft extends Row, Omit<Label, "id"> {
  /** It goes on saving: into the label of this row, or with "" altogether. */
  goesInto?: string;
}

export interface TrackDraft extends Row {
  kind: Track["kind"];
  labels: LabelDraft[];
}

export type Draft = { name: string; involves_patient: boolean; tracks: TrackDraft[] };

export function draftOf({ name, involves_patient, tracks }: Procedure): Draft {
  const withRow = <Saved extends { id: string }>(saved: Saved) => ({ ...saved, row: saved.id });
  return {
    name,
    involves_patient,
    tracks: tracks.map((track) => ({ ...withRow(track), labels: track.labels.map(withRow) })),
  };
}

/** A label with a key that is free in its track and, while they last, a colour that no track has. */
export function newLabel(beside: LabelDraft[], tracks: TrackDraft[], options: ProcedureOptions, name = ""): LabelDraft {
  const free = (labels: LabelDraft[]) => options.colours.find((one) => labels.every(({ colour }) => colour !== one));
  const anyColour = options.colours[beside.length % options.colours.length]!;
  const colour = free([...beside, ...tracks.flatMap(({ labels }) => labels)]) ?? free(beside) ?? anyColour;
  const key = options.keys.find((one) => beside.every(({ key }) => key !== one)) ?? "";
  return { row: randomId(), name, description: "", colour, key };
}

const FIRST_KINDS: Track["kind"][] = ["maneuver", "phase", "gesture"];

export function newTrack(others: TrackDraft[], options: ProcedureOptions, template?: TemplateTrack): TrackDraft {
  const kind = template?.kind ?? FIRST_KINDS.find((one) => others.every(({ kind }) => kind !== one)) ?? "other";
  const labels: LabelDraft[] = [];
  for (const words of template?.labels ?? [{}]) labels.push({ ...newLabel(labels, others, options), ...words });
  return { row: randomId(), name: template?.name ?? (kind === "other" ? "" : kind), kind, labels };
}

export const stays = (label: LabelDraft) => label.goesInto === undefined;
export const isBlank = ({ id, name, description }: LabelDraft) => !id && !name.trim() && !description.trim();

/** The label that ends up with its segments, through any chain of merges. */
export function heirOf(label: LabelDraft, labels: LabelDraft[]): LabelDraft | undefined {
  const next = labels.find(({ row }) => row === label.goesInto);
  return next && !stays(next) ? heirOf(next, labels) : next;
}

export function toRequest({ id, name, kind, labels }: TrackDraft): TrackRequest {
  const plans = labels
    .filter((label) => stays(label) && !isBlank(label))
    .map(({ row, id, name, description, colour, key }) => {
      const absorbs = labels.flatMap((other) => (other.id && heirOf(other, labels)?.row === row ? [other.id] : []));
      return { id, name, description, colour, key, absorbs };
    });
  return { id, name, kind, labels: plans };
}

/** My changes to `base`, on top of someone else's. Where we both changed one field, it has my value. */
export function combine(base: Draft, mine: Draft, theirs: Draft): Draft {
  const tracks = combineRows(base.tracks, mine.tracks, theirs.tracks, (was, my, their) => {
    const labels = combineRows(was?.labels ?? [], my.labels, their.labels, combineFields);
    return { ...combineFields(was, my, their), labels: labels.map(withOwnKey) };
  });
  return { ...combineFields(base, mine, theirs), tracks };
}

const same = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

function combineFields<Fields extends object>(base: Fields | undefined, mine: Fields, theirs: Fields): Fields {
  const changed = Object.entries(mine).filter(([name, value]) => !same(value, base?.[name as keyof Fields]));
  return { ...theirs, ...Object.fromEntries(changed) };
}

/** A row that one of us removed stays only if the other has changed it. Two new rows of one name are one. */
function combineRows<Kind extends Row>(
  base: Kind[],
  mine: Kind[],
  theirs: Kind[],
  both: (base: Kind | undefined, mine: Kind, theirs: Kind) => Kind,
): Kind[] {
  const was = ({ id }: Kind) => base.find((one) => one.id === id);
  const match = (my: Kind) =>
    theirs.find((their) => (my.id ? their.id === my.id : !was(their) && their.name === my.name.trim()));
  const kept = mine.flatMap((my) => {
    const their = match(my);
    if (their) return [both(was(my), my, their)];
    return same(my, was(my)) ? [] : [{ ...my, id: undefined }];
  });
  const matched = new Set(mine.map(match));
  return [...kept, ...theirs.filter((their) => !matched.has(their) && !same(their, was(their)))];
}

/** Of two labels with one key, the later keeps it, and the server gives the other a free one. */
function withOwnKey(label: LabelDraft, index: number, labels: LabelDraft[]): LabelDraft {
  return labels.slice(index + 1).some(({ key }) => key === label.key) ? { ...label, key: "" } : label;
}
