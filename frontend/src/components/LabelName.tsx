import { capitalize } from "@/lib/format";

/** A label by its name, beside the colour that it has everywhere. */
export function LabelName({ name, colour }: { name: string; colour: string | undefined }) {
  return (
    <span className="label-name">
      {colour && <i style={{ backgroundColor: colour }} />}
      {capitalize(name)}
    </span>
  );
}
