import { Paper, Text, Title } from "@mantine/core";
import { LabelName } from "@/components/LabelName";
import type { MetricSeries, Progress, ScoreSeries } from "@/lib/api/schema";
import { capitalize, formatCount } from "@/lib/format";
import { BandKey, Chart, PeersKey } from "./Chart";
import { caseLink } from "./links";
import { formatValue, withUnit } from "./metrics";
import classes from "./Progress.module.css";
import { StandingMark } from "./Standing";

export function MetricCard({ series, progress }: { series: MetricSeries; progress: Progress }) {
  const { step, name, sides, values, unit, decimals, band, peers, standing, text } = series;
  const hand = sides.length === 1 && sides[0] !== "single" && ` · ${sides[0]} hand`;
  return (
    <Paper withBorder component="article" className={classes.card} aria-label={`${step.name}, ${name}`}>
      <div className={classes.heading}>
        <Title order={3}>
          <LabelName name={step.name} colour={step.colour ?? undefined} />
          {hand && <span className={classes.hand}>{hand}</span>}
        </Title>
        {standing && <StandingMark standing={standing} />}
      </div>
      <Text size="sm" mt={4}>
        {text}
      </Text>
      <Chart
        name={capitalize(name)}
        {...{ values, unit, decimals, band }}
        cases={progress.cases}
        colour={step.colour}
        peers={peers?.about}
        linkTo={(kase) => caseLink(kase, progress.person)}
      />
      <div className={classes.basis}>
        {band ? (
          <span>
            <BandKey />
            Reference: {formatCount(band.cases, "case")} by {formatCount(band.people, "other person", "other people")}
          </span>
        ) : (
          <span>
            {step.colour
              ? "Too few reference cases have this."
              : "Whole cases differ in size, so they have no reference."}
          </span>
        )}
        {peers && (
          <span>
            <PeersKey />
            {peers.at_least} or more peers: about{" "}
            {peers.about >= 60 ? formatValue(peers.about, unit, 0) : withUnit(String(peers.about), unit)}
          </span>
        )}
      </div>
    </Paper>
  );
}

interface ScoreCardProps {
  series: ScoreSeries;
  progress: Progress;
  /** Which of a case's pages a point opens. */
  page: string;
}

export function ScoreCard({ series: { name, text, values, unit, basis }, progress, page }: ScoreCardProps) {
  return (
    <Paper withBorder component="article" className={classes.card} aria-label={name}>
      <Title order={3}>{name}</Title>
      <Text size="sm" mt={4}>
        {text}
      </Text>
      <Chart
        {...{ name, values, unit }}
        decimals={0}
        cases={progress.cases}
        linkTo={(kase) => caseLink(kase, progress.person, page)}
      />
      <div className={classes.basis}>{basis}</div>
    </Paper>
  );
}
