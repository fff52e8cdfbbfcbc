import { NumberInput } from "@mantine/core";

/** Minutes, or what has been typed so far. Empty leaves it to the server. */
export type Minutes = number | string;

export function limitOf(minutes: Minutes): { minutes?: number } {
  return Number(minutes) > 0 ? { minutes: Number(minutes) } : {};
}

/** How long a training may take. */
export function TimeLimit({ value, onChange }: { value: Minutes; onChange: (value: Minutes) => void }) {
  return (
    <NumberInput
      size="xs"
      w={90}
      aria-label="Time limit in minutes"
      placeholder="Minutes"
      title="Optional, in minutes. A shorter training gives a weaker model."
      suffix=" min"
      min={0.01}
      max={600}
      allowNegative={false}
      allowedDecimalSeparators={[".", ","]}
      hideControls
      value={value}
      onChange={onChange}
    />
  );
}
