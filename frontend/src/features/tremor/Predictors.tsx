import { Group, NativeSelect, Paper, Table, Text } from "@mantine/core";
import { useMemo } from "react";
import { Loaded } from "@/components/Loaded";
import { Section } from "@/components/Section";
import type { Modelling, SteadinessSession, TremorFitQuestionRequest } from "@/lib/api/schema";
import { formatDate, formatDuration } from "@/lib/format";
import { useUrlState } from "@/lib/url-state";
import { Chart, type Plotted } from "./Chart";
import { AXES, formatGain, MICRO } from "./curves";
import { DEFAULT_ORDER, Fitting, ORDERS } from "./Fitting";
import { useFit } from "./model-api";
import { ModelDetails } from "./ModelDetails";
import classes from "./Tremor.module.css";

const FAMILIES = Object.entries({ arma: "ARMA", ar: "AR", var: "Multivariate AR", wavelet: "AR with wavelet network" });
const PATTERN_P = 0.05;

interface PredictorsProps {
  question: Omit<TremorFitQuestionRequest, "order" | "second">;
  /** What it can be scored on. */
  others: SteadinessSession[];
  revision: string;
}

/** How well each predictor foresees the next sample, and the ARMA model itself. */
export function Predictors({ question, others, revision }: PredictorsProps) {
  const [query, change] = useUrlState();
  const order = ORDERS.find((one) => one === query.get("order")) ?? DEFAULT_ORDER;
  const second = others.find((one) => one.case === query.get("second"))?.case ?? null;
  const fit = useFit({ ...question, order: Number(order), second }, revision);
  const seconds = others.map((one) => ({
    value: one.case,
    label: [formatDate(one.date), one.title || one.condition].filter(Boolean).join(" · "),
  }));
  return (
    <Paper withBorder className="rows">
      <Group p="10px 16px 14px" gap="xs">
        <NativeSelect
          label="Score on"
          size="xs"
          maw={320}
          data={[{ value: "", label: "The second half of this recording" }, ...seconds]}
          value={second ?? ""}
          onChange={(event) => change({ second: event.target.value })}
        />
        <NativeSelect
          label="Order"
          size="xs"
          data={ORDERS}
          value={order}
          onChange={(event) => change({ order: event.target.value })}
        />
      </Group>
      <Loaded query={fit} lines={6}>
        {(loaded) =>
          loaded.result ? (
            <>
              <div className={classes.pair}>
                <Scores modelling={loaded.result} />
                <ErrorAgainstOrder modelling={loaded.result} order={loaded.order} />
              </div>
              <ModelDetails {...loaded.result} url={`/api/v1/tremor-models/${loaded.id}/`} />
            </>
          ) : (
            <Fitting fit={loaded} onRetry={fit.refetch} />
          )
        }
      </Loaded>
    </Paper>
  );
}

function Scores({ modelling }: { modelling: Modelling }) {
  const { scores, last_value_rmse, fitted_seconds, scored_seconds, scored_on, whiteness } = modelling;
  const patterned = AXES.filter((axis) => whiteness[axis] < PATTERN_P);
  return (
    <Section title="Predicting the next sample">
      <Text size="xs" c="dimmed">
        25 ms ahead. Fitted to {formatDuration(fitted_seconds)}, and scored on {formatDuration(scored_seconds)} of the{" "}
        {scored_on}.
      </Text>
      <Table fz="sm" horizontalSpacing={6} verticalSpacing={5} mt={4}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Predictor</Table.Th>
            <Table.Th ta="right">Error (µm RMS)</Table.Th>
            <Table.Th ta="right">Gain over last value</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {FAMILIES.map(([family, name]) => {
            const { rmse, improvement_pct, repaired, problem } = scores[family]!;
            return (
              <Table.Tr key={family}>
                <Table.Th scope="row" fw={500}>
                  {name}
                  <Text size="xs" c="dimmed">
                    {problem ?? (repaired && "Its fit was unstable, and was repaired.")}
                  </Text>
                </Table.Th>
                <Table.Td ta="right">{rmse === null ? "–" : (rmse * MICRO).toFixed(2)}</Table.Td>
                <Table.Td ta="right">{formatGain(improvement_pct)}</Table.Td>
              </Table.Tr>
            );
          })}
          <Table.Tr>
            <Table.Th scope="row" fw={500}>
              Last value
            </Table.Th>
            <Table.Td ta="right">{(last_value_rmse * MICRO).toFixed(2)}</Table.Td>
            <Table.Td ta="right">–</Table.Td>
          </Table.Tr>
        </Table.Tbody>
      </Table>
      <Text size="xs" c="dimmed" mt={6}>
        A Ljung-Box test finds{" "}
        {patterned.length > 0 ? `a pattern left along ${patterned.join(", ")} in` : "no pattern left in"} ARMA’s errors.
      </Text>
    </Section>
  );
}

function ErrorAgainstOrder({ modelling: { sweep, last_value_rmse }, order }: { modelling: Modelling; order: number }) {
  const plotted = useMemo((): Plotted => {
    const lines = FAMILIES.map(([family, name]) => ({
      name,
      values: sweep[family]!.map(({ rmse }) => (rmse === null ? null : rmse * MICRO)),
    }));
    lines.push({ name: "Last value", values: ORDERS.map(() => last_value_rmse * MICRO) });
    return { places: ORDERS.map(Number), lines, unit: "µm RMS", formatPlace: String, marked: order };
  }, [sweep, last_value_rmse, order]);
  return (
    <Section title="Error against order">
      <Chart label="Each predictor’s error at orders 1 to 40" plotted={plotted} height={220} />
    </Section>
  );
}
