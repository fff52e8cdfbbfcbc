import { Box, Button, Checkbox, Group, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";
import type { Camera } from "@/lib/api/schema";
import { withoutOptions } from "@/lib/format";
import { calibrate } from "./api";
import { nextStep } from "./pairs";
import type { CalibrationDraft } from "./use-calibration-draft";
import { describeCalibration } from "./wording";

function verdictOf(
  { pairs, fit, refusal, isChanged }: CalibrationDraft,
  hasPicture: boolean,
): [title: string, detail: string] {
  if (refusal) return ["These points cannot be right", withoutOptions(refusal.message)];
  const step = pairs.length > 0 || !fit ? nextStep(pairs) : null;
  if (!fit) return ["Mark four or more spots of the floor", step ?? "Fitting…"];
  const title = `${describeCalibration(fit)}${isChanged ? ", not saved yet" : ""}`;
  const check = `${hasPicture ? "Check" : "Choose a picture to check"} that the grid lies flat on the floor.`;
  return [title, step ?? (fit.notice || check)];
}

/** How good the calibration is, or what it still needs, and the button that saves it. */
export function CalibrationVerdict({ camera, draft }: { camera: Camera; draft: CalibrationDraft }) {
  const navigate = useNavigate();
  const [moved, setMoved] = useState(false);
  const { source, refusal, isChanged } = draft;
  const saving = useMutation({
    mutationFn: () => calibrate(camera.id, source!, { moved }),
    onSuccess: () => navigate(`/rooms/${camera.room}`),
  });
  const [title, detail] = verdictOf(draft, camera.still_url !== null);
  return (
    <Group px="md" py="xs" gap="xs" mih={84}>
      <Box flex="1 1 320px" role="status" aria-label="Calibration" aria-busy={draft.isFitting}>
        <Text fw={600} c={refusal ? "var(--mantine-color-error)" : undefined}>
          {title}
        </Text>
        <Text size="sm" c={refusal ? undefined : "dimmed"}>
          {detail}
        </Text>
      </Box>
      {camera.calibration && isChanged && (
        <Checkbox
          size="xs"
          label="The camera has been moved"
          description={
            moved ? "Earlier cases keep the old calibration." : "If not, its earlier cases are tracked again."
          }
          checked={moved}
          onChange={(event) => setMoved(event.target.checked)}
          w={250}
        />
      )}
      <Group gap="xs">
        <Button variant="default" size="xs" disabled={!isChanged} onClick={draft.discard}>
          Discard
        </Button>
        <Button size="xs" disabled={!source} loading={saving.isPending} onClick={() => saving.mutate()}>
          Save the calibration
        </Button>
      </Group>
    </Group>
  );
}
