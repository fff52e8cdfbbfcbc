import { Button, Group, Radio, Stack, Text } from "@mantine/core";
import { useState } from "react";
import { Dialog } from "@/components/Dialog";
import { Loaded } from "@/components/Loaded";
import type { Timeline } from "@/lib/api/schema";
import { formatCount, formatTimestamp } from "@/lib/format";
import { useReplacement, useTimelines } from "./api";
import type { Editor } from "./editor";

const NOTHING = "nothing";

function describe({ is_current, approved, segments, created_at }: Timeline): string {
  const facts = [is_current && "Current", approved && "Approved", formatCount(segments.length, "segment")];
  return [...facts.filter(Boolean), formatTimestamp(created_at)].join(" · ");
}

interface StartAgainProps {
  editor: Editor;
  caseId: string;
  trackId: string;
  onClose: () => void;
}

export function StartAgain({ editor, caseId, trackId, onClose }: StartAgainProps) {
  const timelines = useTimelines(caseId, trackId);
  const replacement = useReplacement(editor);
  const [choice, setChoice] = useState(NOTHING);
  const start = () => replacement.mutate({ timeline: choice === NOTHING ? null : choice }, { onSuccess: onClose });
  return (
    <Dialog title="Start again" onClose={onClose}>
      <Loaded query={timelines} lines={2}>
        {(loaded) => (
          <Radio.Group label="Start from" value={choice} onChange={setChoice}>
            <Stack gap="sm" mt="xs">
              <Radio value={NOTHING} label="Nothing" description="An empty timeline" />
              {loaded.map((one) => (
                <Radio
                  key={one.id}
                  value={one.id}
                  label={
                    one.source === "model"
                      ? `The model’s timeline (${one.source_name})`
                      : `The timeline by ${one.source_name}`
                  }
                  description={describe(one)}
                />
              ))}
            </Stack>
          </Radio.Group>
        )}
      </Loaded>
      <Text size="sm" c="dimmed" mt="md">
        This replaces the draft for everyone who edits it. What it holds now stays under Revisions.
      </Text>
      <Group justify="flex-end" gap="xs" mt="lg">
        <Button variant="default" onClick={onClose}>
          Cancel
        </Button>
        <Button loading={replacement.isPending} onClick={start}>
          Start again
        </Button>
      </Group>
    </Dialog>
  );
}
