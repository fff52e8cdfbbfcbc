import { Text, Title } from "@mantine/core";
import { Section } from "@/components/Section";
import type { ToolUse } from "@/lib/api/schema";
import { formatDuration, formatPercent } from "@/lib/format";
import { HeatMap } from "./HeatMap";
import { byLabel, nameOfTool } from "./tools";
import classes from "./Video.module.css";

/** Each tool's heat map, time in view and travel. `duration` is the video's. */
export function ToolsPanel({ tools, duration }: { tools: ToolUse[]; duration: number }) {
  return (
    <Section title="Tools">
      <ul className={classes.tools}>
        {byLabel(tools)
          .flat()
          .map((use) => (
            <li key={nameOfTool(use)}>
              <HeatMap use={use} />
              <div>
                <Title order={3}>{nameOfTool(use)}</Title>
                <Text size="sm">
                  In view for {formatDuration(use.seconds_in_view)} ({formatPercent(use.seconds_in_view / duration)})
                </Text>
                <Text size="sm" c="dimmed">
                  Travelled {use.travel_widths.toFixed(use.travel_widths < 100 ? 1 : 0)} image widths
                </Text>
              </div>
            </li>
          ))}
      </ul>
      <Text size="xs" c="dimmed">
        A map is brighter where its tool spent more time. Travel includes the camera’s own motion, so no advice rests on
        it.
      </Text>
    </Section>
  );
}
