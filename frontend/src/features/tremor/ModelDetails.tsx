import { Button, Group, NativeSelect, Table, Text } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";
import { useMemo, useState } from "react";
import { Section } from "@/components/Section";
import type { Bode, TremorModel } from "@/lib/api/schema";
import { Chart, type Plotted } from "./Chart";
import { AXES, BAND, formatHertz, MICRO, placesOf } from "./curves";
import classes from "./Tremor.module.css";

const LENGTHS = [
  { value: "60", label: "1 minute" },
  { value: "600", label: "10 minutes" },
  { value: "3600", label: "1 hour" },
];

interface ModelDetailsProps {
  model: TremorModel;
  bode: Bode[];
  /** The model's address in the API. */
  url: string;
  /** Its three axes have the same coefficients. */
  averaged?: boolean;
}

/** An ARMA model's response, its coefficients and its downloads, as the rows of a panel. */
export function ModelDetails({ model, bode, url, averaged }: ModelDetailsProps) {
  const [gain, phase] = useMemo(() => {
    const plot = (part: keyof Bode, unit: string): Plotted => ({
      places: placesOf(bode[0]![part]),
      lines: bode
        .slice(0, averaged ? 1 : undefined)
        .map((axis, index) => ({ name: averaged ? "Each axis" : AXES[index]!, values: axis[part].values })),
      unit,
      formatPlace: formatHertz,
      shaded: BAND,
    });
    return [plot("gain_db", "dB"), plot("phase_degrees", "degrees")] as const;
  }, [bode, averaged]);
  return (
    <>
      <div className={classes.pair}>
        <Section title="Bode plot: gain">
          <Chart label="The ARMA model’s gain against frequency" plotted={gain} />
        </Section>
        <Section title="Bode plot: phase">
          <Chart label="The ARMA model’s phase against frequency" plotted={phase} />
        </Section>
      </div>
      <div className={classes.pair}>
        <Coefficients model={model} averaged={averaged} />
        <Downloads url={url} />
      </div>
    </>
  );
}

function Coefficients({ model, averaged }: Pick<ModelDetailsProps, "model" | "averaged">) {
  const columns = (["ar", "ma"] as const).flatMap((part) =>
    AXES.slice(0, averaged ? 1 : undefined).map((axis) => ({
      name: `${part === "ar" ? "a" : "b"}, ${averaged ? "each axis" : axis}`,
      values: model[axis][part],
    })),
  );
  const noises = AXES.map((axis) => `${(model[axis].noise * MICRO).toPrecision(3)} µm in ${axis}`);
  return (
    <Section title="Coefficients">
      <Text size="xs" c="dimmed">
        x[n] = Σ a[k] x[n−k] + Σ b[k] e[n−k] + e[n], at {model.rate} Hz. The RMS of e is {noises.join(", ")}.
      </Text>
      <Table fz="xs" horizontalSpacing={4} verticalSpacing={4} mt={4} ta="right">
        <Table.Thead>
          <Table.Tr>
            <Table.Th>k</Table.Th>
            {columns.map(({ name }) => (
              <Table.Th key={name} ta="right">
                {name}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {model.x.ar.map((_, lag) => (
            <Table.Tr key={lag}>
              <Table.Th scope="row" fw={500}>
                {lag + 1}
              </Table.Th>
              {columns.map(({ name, values }) => (
                <Table.Td key={name}>{values[lag]?.toFixed(3)}</Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Section>
  );
}

function Downloads({ url }: { url: string }) {
  const [seconds, setSeconds] = useState("60");
  const link = {
    component: "a",
    download: true,
    variant: "default",
    size: "xs",
    leftSection: <IconDownload size={14} />,
  } as const;
  return (
    <Section title="Downloads">
      <Text size="sm" mt={2} mb={6}>
        The coefficients in full precision, for a predictor of your own.
      </Text>
      <Button {...link} href={`${url}export/`}>
        Model as JSON
      </Button>
      <Text size="sm" mt="md" mb={6}>
        Simulated tremor from this model, for testing a controller.
      </Text>
      <Group gap="xs">
        <NativeSelect
          aria-label="Length"
          size="xs"
          data={LENGTHS}
          value={seconds}
          onChange={(event) => setSeconds(event.target.value)}
        />
        <Button {...link} href={`${url}synthetic/?seconds=${seconds}`}>
          Synthetic tremor as CSV
        </Button>
      </Group>
    </Section>
  );
}
