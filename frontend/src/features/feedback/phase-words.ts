import type { PhaseDuration, PhaseReference } from "@/lib/api/schema";
import { capitalize, formatCount, formatDuration } from "@/lib/format";

type Compared = PhaseDuration & { reference: PhaseReference };

const comparedOf = (phases: PhaseDuration[]) => phases.filter((phase): phase is Compared => phase.reference !== null);

/** "3.1 to 4.8 s", or "50.0 s to 1 min 10 s". */
function formatRange({ low, high }: PhaseReference): string {
  const [from, to] = [formatDuration(low), formatDuration(high)];
  if (from === to) return to;
  return `${to.includes("min") ? from : from.replace(" s", "")} to ${to}`;
}

/** A small miss of the range is no verdict, and is not called a hit either. */
export function verdictOf(seconds: number, reference: PhaseReference): string {
  const isInside = seconds >= reference.low && seconds <= reference.high;
  const words = { longer: "Longer than", shorter: "Shorter than", within: isInside ? "Within" : "Close to" };
  return `${words[reference.verdict]} the reference, ${formatRange(reference)}`;
}

/** The answer in a sentence or two: the phase that lost most time, or else that none did. */
export function headline(phases: PhaseDuration[]): string | null {
  const compared = comparedOf(phases);
  if (compared.length === 0) return null;
  const excess = ({ seconds, reference }: Compared) => seconds - reference.high;
  const [worst, ...others] = compared
    .filter(({ reference }) => reference.verdict === "longer")
    .sort((a, b) => excess(b) - excess(a));
  if (!worst) {
    const subject = compared.length === phases.length ? "Nothing" : "Nothing that could be compared";
    return `${subject} took clearly longer than in the reference.`;
  }
  const more = others.length > 0 ? ` It is one of ${others.length + 1} that took longer.` : "";
  return `${capitalize(worst.label)} took ${formatDuration(worst.seconds)}; the reference takes ${formatRange(worst.reference)}.${more}`;
}

/** What the comparisons rest on, which may differ from phase to phase. */
export function basis(phases: PhaseDuration[]): string | null {
  const references = comparedOf(phases).map(({ reference }) => reference);
  if (references.length === 0) return null;
  function counted(counts: number[], one: string, many?: string): string {
    const [least, most] = [Math.min(...counts), Math.max(...counts)];
    return `${least < most ? `${least} to ` : ""}${formatCount(most, one, many)}`;
  }
  const cases = references.map((one) => one.cases);
  const people = references.map((one) => one.people);
  return `The reference is ${counted(cases, "case")} by ${counted(people, "other person", "other people")}.`;
}
