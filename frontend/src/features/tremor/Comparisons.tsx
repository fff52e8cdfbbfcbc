import { Anchor, Text } from "@mantine/core";
import { Link } from "react-router";
import { Section } from "@/components/Section";
import type { SessionComparison, SteadinessComparisons, SteadinessSession } from "@/lib/api/schema";
import { capitalize, formatDate } from "@/lib/format";
import { formatAmplitude } from "./curves";
import classes from "./Tremor.module.css";

interface Bar {
  name: string;
  value: number;
  isOwn: boolean;
  to?: string;
}

function Bars({ bars }: { bars: Bar[] }) {
  const longest = Math.max(...bars.map(({ value }) => value));
  return (
    <ul className={classes.bars}>
      {bars.map(({ name, value, isOwn, to }, index) => (
        <li key={index} aria-current={isOwn}>
          {to && !isOwn ? (
            <Anchor component={Link} to={to} inherit>
              {name}
            </Anchor>
          ) : (
            <span>{name}</span>
          )}
          <i style={{ width: `${(100 * value) / longest}%` }} />
          <span>{formatAmplitude(value)}</span>
        </li>
      ))}
    </ul>
  );
}

interface SessionsProps {
  title: string;
  caseId: string;
  comparison: SessionComparison;
  nameOf: (session: SteadinessSession) => string;
}

function Sessions({ title, caseId, comparison: { text, sessions }, nameOf }: SessionsProps) {
  const bars = sessions.map((one) => ({
    name: nameOf(one),
    value: one.band_rms,
    isOwn: one.case === caseId,
    to: `/cases/${one.case}/steadiness?${new URLSearchParams({ signal: one.stream, side: one.side })}`,
  }));
  return (
    <Section title={title}>
      <Text size="sm" mt={2} c={bars.length > 0 ? undefined : "dimmed"}>
        {text}
      </Text>
      {bars.length > 0 && <Bars bars={bars} />}
    </Section>
  );
}

interface ComparisonsProps {
  caseId: string;
  /** This case's tremor, in metres. */
  own: number;
  comparisons: SteadinessComparisons;
}

export function Comparisons({ caseId, own, comparisons }: ComparisonsProps) {
  const { reference, no_reference, earlier, conditions } = comparisons;
  return (
    <>
      <Section title="Against the reference">
        <Text size="sm" mt={2} c={reference ? undefined : "dimmed"}>
          {reference?.text ?? no_reference}
        </Text>
        {reference && (
          <>
            <Bars
              bars={[
                { name: "This tremor", value: own, isOwn: true },
                { name: "Reference median", value: reference.band_rms.median, isOwn: false },
              ]}
            />
            <Text size="xs" c="dimmed" mt={6}>
              {reference.basis}
            </Text>
          </>
        )}
      </Section>
      <Sessions title="Earlier sessions" caseId={caseId} comparison={earlier} nameOf={({ date }) => formatDate(date)} />
      <Sessions
        title="Between conditions"
        caseId={caseId}
        comparison={conditions}
        nameOf={({ condition, date }) => `${capitalize(condition)}, ${formatDate(date)}`}
      />
    </>
  );
}
