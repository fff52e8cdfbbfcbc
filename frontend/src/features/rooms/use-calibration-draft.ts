import { useDebouncedValue } from "@mantine/hooks";
import { useMemo, useState } from "react";
import type { Camera, CameraCalibration } from "@/lib/api/schema";
import { type Imported, useTrialFit } from "./api";
import { completePairs, FEWEST_PAIRS, type Pair, type Typed } from "./pairs";

const PAUSE = 120; // milliseconds without a change, before the points are fitted

type Draft = { pairs: Pair[] } | { imported: Imported; fit: CameraCalibration };

function pairsOf(calibration: CameraCalibration | null): Pair[] {
  return (calibration?.points ?? []).map(({ pixel, floor }) => ({ pixel: pixel as Typed, floor: floor as Typed }));
}

/** A camera's calibration while it is being changed: the saved one, points, or a file that has been checked. */
export function useCalibrationDraft({ id, calibration: saved }: Camera) {
  const [draft, setDraft] = useState<Draft | null>(null);
  const drawn = draft && "pairs" in draft ? draft.pairs : null;
  const file = draft && "imported" in draft ? draft : null;
  const pairs = useMemo(() => drawn ?? (file ? [] : pairsOf(saved)), [drawn, file, saved]);
  const complete = useMemo(() => completePairs(pairs), [pairs]);
  const points = useMemo(
    () => (drawn && complete.length >= FEWEST_PAIRS ? complete.map(({ pixel, floor }) => ({ pixel, floor })) : null),
    [drawn, complete],
  );

  const [settled] = useDebouncedValue(points, PAUSE);
  const trial = useTrialFit(id, settled);
  const isFitting = points !== null && (settled !== points || trial.isPlaceholderData || trial.isPending);
  const refusal = points && !isFitting ? trial.error : null;
  const fit = drawn ? ((points && !refusal ? trial.data : null) ?? null) : (file?.fit ?? saved);
  const hasErrors = fit?.points.length === complete.length;

  return {
    pairs,
    fit,
    errors: new Map(hasErrors ? complete.map(({ index }, at) => [index, fit.points[at]!.error_cm]) : []),
    refusal,
    isChanged: draft !== null,
    isFitting,
    /** What to save, once the server has accepted it in a trial. */
    source: file?.imported ?? (fit && !isFitting ? points : null),
    setPairs: (changed: Pair[]) => setDraft({ pairs: changed }),
    setImported: (imported: Imported, checked: CameraCalibration) => setDraft({ imported, fit: checked }),
    discard: () => setDraft(null),
  };
}

export type CalibrationDraft = ReturnType<typeof useCalibrationDraft>;
