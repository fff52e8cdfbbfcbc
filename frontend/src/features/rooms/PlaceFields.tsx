import { NumberInput } from "@mantine/core";
import type { Typed } from "./pairs";

interface PlaceFieldsProps {
  /** Whose place it is, for screen readers. */
  label: string;
  value: Typed;
  onChange: (value: Typed) => void;
}

/** The x and y of a point, to type instead of clicking. */
export function PlaceFields({ label, value, onChange }: PlaceFieldsProps) {
  return (["x", "y"] as const).map((axis, index) => (
    <NumberInput
      key={axis}
      size="xs"
      aria-label={`${label}, ${axis}`}
      placeholder={axis}
      hideControls
      value={value[index]}
      onChange={(typed) => onChange(value.with(index, typed) as Typed)}
    />
  ));
}
