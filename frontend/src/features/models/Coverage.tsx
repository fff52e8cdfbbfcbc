import { Button, Progress, Text } from "@mantine/core";
import { IconRefresh } from "@tabler/icons-react";
import { Loaded } from "@/components/Loaded";
import type { Reanalysis } from "@/lib/api/schema";
import { isModel, type Version } from "@/lib/api/versions";
import { formatCount } from "@/lib/format";
import { useReanalysing, useReanalysis } from "./api";
import { Panel } from "./Panel";

function describe(version: Version, { done, waiting, stopped, passed_over, by_people }: Reanalysis): string {
  const noun = isModel(version) ? "case" : "video";
  const total = done + waiting + stopped + passed_over;
  const verb = isModel(version) ? "Labelled" : "Scanned";
  const parts = [
    total ? `${verb} ${done.toLocaleString()} of ${formatCount(total, noun)}` : `No ${noun} needs it yet`,
    waiting && `${waiting.toLocaleString()} to go`,
    stopped && `${stopped.toLocaleString()} failed or cancelled`,
    passed_over && `${passed_over.toLocaleString()} unsuited to it or left to the other model`,
    by_people && `people’s timelines stay in ${formatCount(by_people, "more case")}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** How far the active version is through the procedure's cases. */
export function Coverage({ version }: { version: Version }) {
  const progress = useReanalysis(version);
  const again = useReanalysing(version);
  const button = (
    <Button
      variant="default"
      size="xs"
      leftSection={<IconRefresh size={14} />}
      loading={again.isPending}
      disabled={Boolean(progress.data?.waiting)}
      onClick={() => again.mutate()}
    >
      Re-analyse
    </Button>
  );
  return (
    <Panel title="The procedure’s cases" aside={button}>
      <Loaded query={progress} lines={1}>
        {(counts) => {
          const settled = counts.done + counts.stopped + counts.passed_over;
          return (
            <>
              <Text size="sm" role="status" mt={4}>
                {describe(version, counts)}
              </Text>
              {counts.waiting > 0 && (
                <Progress
                  mt={6}
                  size={4}
                  value={(100 * settled) / (settled + counts.waiting)}
                  aria-label="Re-analysis"
                />
              )}
            </>
          );
        }}
      </Loaded>
    </Panel>
  );
}
