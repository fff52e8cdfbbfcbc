import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Loading } from "@/components/Loaded";
import { Section } from "@/components/Section";
import type { Case, CaseSteadiness, TremorSource } from "@/lib/api/schema";
import { useDescribeExercise } from "./api";
import { Comparisons } from "./Comparisons";
import { Condition } from "./Condition";
import { Headline, type Task, TaskNote } from "./Figures";

interface AnswerProps {
  kase: Case;
  report: CaseSteadiness;
  title: string;
  /** Corrects a chosen range's task, which is not stored. */
  onRangeTask?: (task: Task | null) => void;
  /** Only the figures and the reference's verdict, where steadiness is not the case's point. */
  brief?: boolean;
  children?: ReactNode;
}

/** Names a source by what tells it from the others. */
export function nameOfSource(source: TremorSource, sources: TremorSource[]): string {
  const differs = (key: keyof TremorSource) => sources.some((other) => other[key] !== source[key]);
  const hand = source.side === "single" ? differs("side") && "instrument" : `${source.side} hand`;
  return [differs("person") && source.person_name, hand, differs("stream") && source.stream].filter(Boolean).join(", ");
}

/** How steady the hand was and how that compares, as the rows of a panel. */
export function Answer({ kase, report, title, onRangeTask, brief, children }: AnswerProps) {
  const describing = useDescribeExercise(kase.id);
  const { figures, source, sources, notice } = report;
  const correctCase = (task: Task | null) => describing.mutate({ task, stream: source?.stream, side: source?.side });
  const name = source && nameOfSource(source, sources);
  const reference = figures?.comparisons?.reference;
  return (
    <>
      <Section title={name ? `${title}: ${name}` : title}>
        {figures && <Headline steadiness={figures.steadiness} />}
        {figures && <TaskNote figures={figures} onCorrect={onRangeTask ?? (kase.can_edit ? correctCase : null)} />}
        {!figures && !notice && <Loading lines={3} flush />}
        {notice && !(brief && figures) && (
          <Text size="sm" mt={6}>
            {notice}
          </Text>
        )}
        {brief && reference && (
          <Text size="sm" mt={6}>
            {reference.text} {reference.basis}
          </Text>
        )}
        {!brief && <Condition kase={kase} report={report} />}
        {children}
      </Section>
      {!brief && figures?.comparisons && (
        <Comparisons caseId={kase.id} own={figures.steadiness.band_rms} comparisons={figures.comparisons} />
      )}
    </>
  );
}
