import { Button, Group, NativeSelect } from "@mantine/core";
import type { Course } from "@/lib/api/schema";
import { useUrlState } from "@/lib/url-state";
import { courseParameters } from "./api";
import { METRICS, TIME } from "./metrics";

const keyOf = ({ procedure, simulated }: Course) => `${procedure} ${simulated}`;

export function CourseChoice({ courses, course }: { courses: Course[]; course: Course | null }) {
  const [, change] = useUrlState();
  const all = course && !courses.some((one) => keyOf(one) === keyOf(course)) ? [course, ...courses] : courses;
  if (!course || all.length < 2) return null;
  const isMixed = ({ procedure }: Course) => all.filter((one) => one.procedure === procedure).length > 1;
  const options = all.map((one) => ({
    value: keyOf(one),
    label: isMixed(one) ? `${one.name} (${one.simulated ? "simulated" : "real"} cases)` : one.name,
  }));
  return (
    <NativeSelect
      aria-label="Procedure"
      size="xs"
      maw={280}
      data={options.sort((a, b) => a.label.localeCompare(b.label))}
      value={keyOf(course)}
      onChange={(event) => {
        const chosen = all.find((one) => keyOf(one) === event.target.value);
        if (chosen) change({ ...courseParameters(chosen), metric: null, page: null });
      }}
    />
  );
}

export function MetricChoice({ metrics, metric }: { metrics: string[]; metric: string }) {
  const [, change] = useUrlState();
  const offered = Object.entries(METRICS).filter(([one]) => one === metric || metrics.includes(one));
  if (offered.length < 2) return null;
  return (
    <Group gap={4} role="group" aria-label="Measure">
      {offered.map(([one, { name }]) => (
        <Button
          key={one}
          size="compact-sm"
          fz="xs"
          variant={one === metric ? "filled" : "default"}
          aria-pressed={one === metric}
          onClick={() => change({ metric: one === TIME ? null : one })}
        >
          {name}
        </Button>
      ))}
    </Group>
  );
}
