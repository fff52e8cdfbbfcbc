import { CloseButton, Group, Paper, Text, VisuallyHidden } from "@mantine/core";
import { useLocalStorage } from "@mantine/hooks";
import { IconCheck } from "@tabler/icons-react";
import { useEffect } from "react";
import type { Guide } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import classes from "./Guide.module.css";
import { NextStep } from "./NextStep";
import { nextStep, type Step, STEPS, stepsDone } from "./steps";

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
  const step = nextStep(guide);
  const done = stepsDone(guide);
  useEffect(() => {
    if (state === "new" && step !== "look") setState("following");
  }, [state, step, setState]);
  const mayHide = isAtHome === true || step === "look";
  if ((state === "hidden" && mayHide) || (state === "new" && step === "look")) return null;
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
            {STEPS[one]}
            {done[one] && <IconCheck size={12} aria-hidden />}
            {done[one] && <VisuallyHidden>, done</VisuallyHidden>}
          </li>
        ))}
      </ol>
      <NextStep step={step} guide={guide} isUploading={isUploading} />
    </Paper>
  );
}
