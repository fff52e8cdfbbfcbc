import type { Guide } from "@/lib/api/schema";

export const STEPS = {
  define: "Define",
  upload: "Upload",
  label: "Label",
  train: "Train",
  name: "Name",
  reference: "Reference",
  look: "Look",
};

export type Step = keyof typeof STEPS;

export function stepsDone(guide: Guide | null): Record<Step, boolean> {
  const hasModel = Boolean(guide?.model);
  const hasReference = guide !== null && guide.references >= guide.references_wanted;
  const hasCases = guide !== null && guide.cases >= (hasModel ? 1 : guide.labelled_wanted);
  return {
    define: Boolean(guide?.track),
    upload: hasCases,
    label: hasModel || (guide !== null && guide.labelled >= guide.labelled_wanted),
    train: hasModel,
    // Once there is a reference, an archive's unnamed cases are no reason to go on asking.
    name:
      hasCases && (guide.unnamed.length === 0 || (hasReference && guide.results.some(({ people }) => people.length))),
    reference: hasReference,
    look: false,
  };
}

export function nextStep(guide: Guide | null): Step {
  const done = stepsDone(guide);
  return (Object.keys(STEPS) as Step[]).find((step) => !done[step]) ?? "look";
}

/** Those that can be taken out of turn, as while a model trains. */
export function openSteps(guide: Guide | null): Step[] {
  if (!guide?.track) return [];
  const done = stepsDone(guide);
  const open: Partial<Record<Step, boolean>> = {
    train: !done.train && guide.labelled > 0,
    name: guide.unnamed.length > 0,
    reference: guide.possible_references.length > 0,
    [nextStep(guide)]: true,
  };
  return (Object.keys(STEPS) as Step[]).filter((step) => open[step]);
}
