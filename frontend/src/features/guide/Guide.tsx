import { Anchor, CloseButton, Group, Paper, Text, VisuallyHidden } from "@mantine/core";
import { useLocalStorage } from "@mantine/hooks";
import { IconCheck } from "@tabler/icons-react";
import { useEffect, useState } from "react";
import type { Guide } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import classes from "./Guide.module.css";
import { NextStep } from "./NextStep";
import { nextStep, openSteps, type Step, STEPS, stepsDone } from "./steps";

interface GuideProps {
  guide: Guide | null;
  /** Files are still on their way to the server. */
  isUploading: boolean;
  /** On the home page, it names its procedure. */
  isAtHome?: boolean;
}

/** The way to a procedure's first timelines and feedback. Its end is shown only to those who have seen its start. */
export function GuideCard({ guide, isUploading, isAtHome }: GuideProps) {
  const [state, setState] = useLocalStorage<"new" | "following" | "hidden">({
    key: `guide of ${useSession().id} to ${guide?.procedure}`,
    defaultValue: "new",
    getInitialValueInEffect: false,
  });
  const [chosen, choose] = useState<Step | null>(null);
  const open = openSteps(guide);
  const step = chosen && open.includes(chosen) ? chosen : nextStep(guide);
  const done = stepsDone(guide);
  useEffect(() => {
    if (state === "new" && step !== "look") setState("following");
  }, [state, step, setState]);
  // A case's feedback sends staff to the procedure's page when it lacks references.
  const isNeeded = !isAtHome && (guide?.results_lacking_references ?? 0) > 0;
  const mayHide = !isNeeded && (isAtHome === true || step === "define" || step === "look");
  if (mayHide && (state === "hidden" || (state === "new" && step === "look"))) return null;
  return (
    <Paper withBorder p="md" pt="xs" mb="sm" component="section" aria-label="Next step">
      <Group justify="space-between" wrap="nowrap" mih={28} mb={4}>
        <Text size="xs" c="dimmed" truncate>
          {isAtHome && guide ? `${guide.procedure_name}: the` : "The"} way to timelines and feedback
        </Text>
        {mayHide && <CloseButton aria-label="Hide these steps" onClick={() => setState("hidden")} />}
      </Group>
      <ol className={classes.steps}>
        {(Object.keys(STEPS) as Step[]).map((one) => (
          <li key={one} data-done={done[one] || undefined} aria-current={one === step ? "step" : undefined}>
            {one !== step && open.includes(one) ? (
              <Anchor component="button" inherit onClick={() => choose(one)}>
                {STEPS[one]}
              </Anchor>
            ) : (
              STEPS[one]
            )}
            {done[one] && <IconCheck size={12} aria-hidden />}
            {done[one] && <VisuallyHidden>, done</VisuallyHidden>}
          </li>
        ))}
      </ol>
      <NextStep step={step} guide={guide} isUploading={isUploading} onDone={() => choose(null)} />
    </Paper>
  );
}
