import { Button, Group, NativeSelect, Text, Title } from "@mantine/core";
import { IconCheck } from "@tabler/icons-react";
import { Link } from "react-router";
import { Loading } from "@/components/Loaded";
import { MomentLink } from "@/components/MomentLink";
import { Section } from "@/components/Section";
import { useSetDominantHand } from "@/lib/api/directory";
import type { Feedback, Finding } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { formatClock, formatCount } from "@/lib/format";
import { useUrlState } from "@/lib/url-state";
import classes from "./AdvicePanel.module.css";
import { useShownFeedback } from "./api";
import { CompareLink } from "./CompareLink";
import { InThisCase } from "./InThisCase";
import { WholeMetrics } from "./WholeMetrics";

const FEWEST_REFERENCES = 3;

interface AdvicePanelProps {
  feedback: Feedback;
  /** The case has active jobs, so what is missing may be about to arrive. */
  isBusy: boolean;
  /** Whether the whole case's metrics stand in for missing advice. */
  showsMetrics: boolean;
}

export function AdvicePanel({ feedback, isBusy, showsMetrics }: AdvicePanelProps) {
  const shown = useShownFeedback(feedback);
  const { person: user, isStaff } = useSession();
  const advice = shown?.advice;
  const hasFindings = advice && advice.work_on.length + advice.went_well.length > 0;
  if (isBusy && !hasFindings) {
    return (
      <Section title="Working out the feedback…">
        <Loading lines={5} flush />
      </Section>
    );
  }

  const steps = [feedback.notice, advice?.next_step].filter(Boolean);
  const person = shown?.person?.id;
  const lacksReference = Boolean(advice?.next_step) && !hasFindings && feedback.procedure !== null;
  const hasHands = Boolean(shown?.performance.whole.hands.left ?? shown?.performance.whole.hands.right);
  return (
    <>
      {feedback.people.length > 1 && <PersonChoice feedback={feedback} />}
      {advice && <Findings title="What to work on" findings={advice.work_on} person={person} numbered />}
      {advice && <Findings title="What went well" findings={advice.went_well} person={person} />}
      {shown && showsMetrics && !hasFindings && <InThisCase shown={shown} />}
      {(steps.length > 0 || !shown) && (
        <Section title="Next step">
          <Text size="sm" mt={4}>
            {steps.join(" ") || "The analysis has not finished. Run it again under Jobs."}
          </Text>
          {isStaff && lacksReference && (
            <Button component={Link} to={`/procedures/${feedback.procedure}`} variant="default" size="xs" mt="xs">
              {advice!.reference_cases < FEWEST_REFERENCES ? "Choose the reference" : "Open the procedure"}
            </Button>
          )}
          {shown?.person?.id === user.id && !user.dominant_hand && hasHands && <HandChoice person={user.id} />}
        </Section>
      )}
      {hasFindings && (
        <Text size="xs" c="dimmed" className={classes.section}>
          Compared with {formatCount(advice.reference_cases, "reference case")} by{" "}
          {formatCount(advice.reference_people, "other person", "other people")}.
        </Text>
      )}
      {shown && showsMetrics && !hasFindings && (
        <Section title={shown.performance.complete ? "The whole case" : "Their time in the case"}>
          <WholeMetrics whole={shown.performance.whole} />
        </Section>
      )}
    </>
  );
}

interface FindingsProps {
  title: string;
  findings: Finding[];
  person: string | undefined;
  numbered?: boolean;
}

function Findings({ title, findings, person, numbered }: FindingsProps) {
  if (findings.length === 0) return null;
  return (
    <Section title={title}>
      <ol className={classes.findings}>
        {findings.map((finding, index) => (
          <li key={index} className={classes.finding}>
            <span className={classes.bullet} aria-hidden>
              {numbered ? index + 1 : <IconCheck size={12} stroke={3} />}
            </span>
            <div>
              <Title order={3} lh="20px">
                {finding.title}
              </Title>
              <Text size="sm">{finding.text}</Text>
              {numbered && finding.tip && !findings.slice(0, index).some(({ tip }) => tip === finding.tip) && (
                <Text size="sm" c="dimmed" mt={2}>
                  {finding.tip}
                </Text>
              )}
              {numbered && finding.weak && (
                <Text size="xs" c="dimmed" mt={2}>
                  A weak sign: in public data this measure said little about how experts rate the work.
                </Text>
              )}
              <Group gap="0 12px" mt={3}>
                <MomentLink start={finding.start} end={finding.end}>
                  Play {formatClock(finding.start)} to {formatClock(finding.end)}
                </MomentLink>
                {finding.label && <CompareLink person={person} label={finding.label} at={finding.start} />}
                <Text size="xs" c="dimmed" title="The reference that this comparison rests on">
                  {formatCount(finding.cases, "case")}, {formatCount(finding.people, "person", "people")}
                </Text>
              </Group>
            </div>
          </li>
        ))}
      </ol>
    </Section>
  );
}

function PersonChoice({ feedback }: { feedback: Feedback }) {
  const [, change] = useUrlState();
  const shown = useShownFeedback(feedback);
  return (
    <NativeSelect
      className={classes.section}
      label="Feedback for"
      size="xs"
      data={feedback.people.flatMap(({ person }) => (person ? [{ value: person.id, label: person.name }] : []))}
      value={shown?.person?.id}
      onChange={(event) => change({ person: event.target.value, page: null })}
    />
  );
}

function HandChoice({ person }: { person: string }) {
  const setting = useSetDominantHand(person);
  return (
    <Group gap="xs" mt="xs">
      {(["left", "right"] as const).map((hand) => (
        <Button
          key={hand}
          variant="default"
          size="xs"
          disabled={setting.isPending}
          onClick={() => setting.mutate(hand)}
        >
          I am {hand}-handed
        </Button>
      ))}
    </Group>
  );
}
