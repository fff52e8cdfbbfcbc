import { Anchor, Badge, Box, Group, Stack, Text } from "@mantine/core";
import { Link } from "react-router";
import { LabelName } from "@/components/LabelName";
import type { Label, ModelReport, ShownCase, Strip } from "@/lib/api/schema";
import { capitalize, formatClock, formatCount } from "@/lib/format";
import { Panel } from "./Panel";

const MOST_NAMED = 300; // segments; more are too narrow to point at

interface ShownCasesProps {
  report: ModelReport;
  labels: Label[];
  imported: boolean;
}

/** The truth above the model's answer, in its best, median and worst held-out case. */
export function ShownCases({ report: { shown, cases }, labels, imported }: ShownCasesProps) {
  const used = new Set(shown.flatMap(({ truth, predicted }) => [...truth.label, ...predicted.label]));
  const mean = cases.reduce((sum, { accuracy }) => sum + accuracy, 0) / cases.length;
  const right = `Right for ${mean.toFixed(0)}% of the labelled time in ${formatCount(cases.length, "case")}`;
  const summary = imported
    ? `${right} of this site. It was trained elsewhere, so this holds only if they were not among its cases there.`
    : `${right} that the trial run left out.`;
  return (
    <Panel title="Held-out cases" summary={summary}>
      <Stack gap="md" mt="sm">
        {shown.map((one) => (
          <Shown key={one.rank} shown={one} labels={labels} />
        ))}
        <Group gap="2px 14px" fz="xs">
          {labels.map(({ id, name, colour }) => used.has(id) && <LabelName key={id} name={name} colour={colour} />)}
        </Group>
      </Stack>
    </Panel>
  );
}

function Shown({ shown: { rank, case: kase, truth, predicted }, labels }: { shown: ShownCase; labels: Label[] }) {
  const duration = Math.max(kase.duration, truth.end.at(-1) ?? 0, predicted.end.at(-1) ?? 0);
  return (
    <div>
      <Group gap="0 8px" mb={4}>
        {rank !== "only" && <Badge color="gray">{capitalize(rank)}</Badge>}
        <Anchor component={Link} to={`/cases/${kase.id}`} size="sm" fw={550}>
          {kase.title}
        </Anchor>
        <Text size="xs" c="dimmed" flex={1}>
          {[...kase.people, formatClock(kase.duration)].join(" · ")}
        </Text>
        <Text size="sm" fw={600}>
          {kase.accuracy.toFixed(1)}%
        </Text>
      </Group>
      <Bar name="Truth" strip={truth} duration={duration} labels={labels} />
      <Bar name="Model" strip={predicted} duration={duration} labels={labels} />
      {kase.refusal && (
        <Text size="xs" mt={4}>
          It would not label this case. {kase.refusal}
        </Text>
      )}
    </div>
  );
}

function Bar({ name, strip, duration, labels }: { name: string; strip: Strip; duration: number; labels: Label[] }) {
  const shapes = new Map<string, { label: Label | undefined; path: string; span: string }>();
  const isFew = strip.label.length <= MOST_NAMED;
  strip.label.forEach((id, index) => {
    const [start, end] = [strip.start[index]!, strip.end[index]!];
    const key = isFew ? String(index) : id;
    const span = isFew ? `, ${formatClock(start)} to ${formatClock(end)}` : "";
    const shape = shapes.get(key) ?? { label: labels.find((label) => label.id === id), path: "", span };
    shape.path += `M${start} 0H${end}V1H${start}Z`;
    shapes.set(key, shape);
  });
  return (
    <Group gap="xs" wrap="nowrap" mt={2}>
      <Text size="xs" c="dimmed" w={36} flex="none">
        {name}
      </Text>
      <Box flex={1} miw={0} h={22} bg="var(--desk)" bdrs={3} style={{ overflow: "hidden" }}>
        <svg
          role="img"
          aria-label={`${name}, ${formatCount(strip.label.length, "segment")}`}
          viewBox={`0 0 ${duration} 1`}
          preserveAspectRatio="none"
          width="100%"
          height={22}
        >
          {[...shapes].map(([key, { label, path, span }]) => (
            <path key={key} d={path} fill={label?.colour ?? "gray"}>
              <title>{capitalize(label?.name ?? "A removed label") + span}</title>
            </path>
          ))}
        </svg>
      </Box>
    </Group>
  );
}
