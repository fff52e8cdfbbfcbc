import { Group, Table, Text } from "@mantine/core";
import { use, useMemo } from "react";
import { PlayMomentContext } from "@/components/MomentLink";
import { Section } from "@/components/Section";
import type { Axes, Curve, Steadiness } from "@/lib/api/schema";
import { formatClock } from "@/lib/format";
import { Chart, type Plotted } from "./Chart";
import { AXES, BAND, formatHertz, inMicrometres, MICRO, momentAt, placesOf, scaled } from "./curves";
import { ShakiestMoment } from "./ShakiestMoment";

const CLOCK_STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600, 86400];
const LOWEST_PLOTTED = 0.001; // a logarithmic axis has no zero

export function AmplitudeOverTime({ amplitude, usual }: { amplitude: Curve; usual?: number }) {
  const play = use(PlayMomentContext);
  const plotted = useMemo((): Plotted => {
    const lines = [{ name: "Tremor, 6 to 14 Hz", values: scaled(amplitude, MICRO) }];
    if (usual) lines.push({ name: "Reference median", values: amplitude.values.map(() => usual * MICRO) });
    const formatPlace = (time: number) => formatClock(time);
    return { places: placesOf(amplitude), lines, unit: "µm", formatPlace, steps: CLOCK_STEPS, scale: "from zero" };
  }, [amplitude, usual]);
  return (
    <Section title="Tremor over time">
      <Group gap="0 12px" justify="space-between">
        <Text size="xs" c="dimmed">
          Click a moment to play it.
        </Text>
        <ShakiestMoment amplitude={amplitude} />
      </Group>
      <Chart
        label="The tremor’s amplitude over time"
        plotted={plotted}
        height={150}
        onPick={(time) => play(momentAt(time, amplitude))}
      />
    </Section>
  );
}

export function Spectrum({ steadiness: { spectrum, peak_hz } }: { steadiness: Steadiness }) {
  const plotted = useMemo(
    (): Plotted => ({
      places: placesOf(spectrum),
      lines: [
        { name: "All three axes", values: spectrum.values.map((one) => Math.max((one ?? 0) * MICRO, LOWEST_PLOTTED)) },
      ],
      unit: "µm / √Hz",
      formatPlace: formatHertz,
      scale: "logarithmic",
      shaded: BAND,
      marked: peak_hz,
    }),
    [spectrum, peak_hz],
  );
  const peak = peak_hz === null ? "has no peak" : `peaks at ${formatHertz(peak_hz)}`;
  return (
    <Section title="Spectrum">
      <Text size="xs" c="dimmed">
        The shaded band is physiological tremor. It {peak}.
      </Text>
      <Chart label={`The spectrum. Its tremor band ${peak}.`} plotted={plotted} height={170} />
    </Section>
  );
}

function AxisRow({ name, axes, overall }: { name: string; axes: Axes; overall: number }) {
  return (
    <Table.Tr>
      <Table.Th scope="row" fw={500}>
        {name}
      </Table.Th>
      {[...AXES.map((axis) => axes[axis]), overall].map((value, index) => (
        <Table.Td key={index} ta="right">
          {inMicrometres(value)}
        </Table.Td>
      ))}
    </Table.Tr>
  );
}

export function AxisTable({ steadiness: { axis_band_rms, band_rms, axis_rms, rms } }: { steadiness: Steadiness }) {
  return (
    <Section title="By axis">
      <Table fz="sm" horizontalSpacing={6}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>RMS (µm)</Table.Th>
            {[...AXES, "Overall"].map((name) => (
              <Table.Th key={name} ta="right">
                {name}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          <AxisRow name="Tremor" axes={axis_band_rms} overall={band_rms} />
          {axis_rms && rms !== null && <AxisRow name="All movement" axes={axis_rms} overall={rms} />}
        </Table.Tbody>
      </Table>
      <Text size="xs" c="dimmed" mt="xs">
        Compare these only with the same exercise and sensor. A robot scales the hand’s motion down and filters it, so
        its instruments look steadier than any hand.
      </Text>
    </Section>
  );
}
