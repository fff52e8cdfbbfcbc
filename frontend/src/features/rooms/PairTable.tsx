import { Button, Text } from "@mantine/core";
import { IconPlus, IconX } from "@tabler/icons-react";
import { Fragment } from "react";
import { IconButton } from "@/components/IconButton";
import { NO_PAIR, type Pair, withPlace } from "./pairs";
import { PlaceFields } from "./PlaceFields";
import classes from "./Rooms.module.css";
import { formatError } from "./wording";

interface PairTableProps {
  pairs: Pair[];
  /** In centimetres, by the pair's index. */
  errors: Map<number, number | null | undefined>;
  onChange: (pairs: Pair[]) => void;
}

/** The calibration's points as numbers, each with how far it is off. */
export function PairTable({ pairs, errors, onChange }: PairTableProps) {
  return (
    <div role="group" aria-label="Points">
      {pairs.length > 0 && (
        <div className={classes.pairs}>
          <span />
          <small>Picture, in pixels</small>
          <small>Plan, in metres</small>
          <small>Off by</small>
          {pairs.map((pair, index) => {
            const error = errors.get(index) ?? null;
            return (
              <Fragment key={index}>
                <b>{index + 1}</b>
                <PlaceFields
                  label={`Point ${index + 1}, picture`}
                  value={pair.pixel}
                  onChange={(place) => onChange(withPlace(pairs, index, "pixel", place))}
                />
                <PlaceFields
                  label={`Point ${index + 1}, plan`}
                  value={pair.floor}
                  onChange={(place) => onChange(withPlace(pairs, index, "floor", place))}
                />
                <Text size="xs">{error === null ? "–" : formatError(error)}</Text>
                <IconButton
                  label={`Remove point ${index + 1}`}
                  icon={IconX}
                  onClick={() => onChange(pairs.toSpliced(index, 1))}
                />
              </Fragment>
            );
          })}
        </div>
      )}
      <Button
        variant="default"
        size="xs"
        leftSection={<IconPlus size={14} />}
        onClick={() => onChange([...pairs, NO_PAIR])}
      >
        Type a point
      </Button>
    </div>
  );
}
