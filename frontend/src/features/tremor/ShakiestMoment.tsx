import { MomentLink } from "@/components/MomentLink";
import type { Curve } from "@/lib/api/schema";
import { formatClock } from "@/lib/format";
import { highestPlace, momentAt } from "./curves";

export function ShakiestMoment({ amplitude }: { amplitude: Curve }) {
  const time = highestPlace(amplitude);
  return <MomentLink {...momentAt(time, amplitude)}>Play the shakiest moment, at {formatClock(time)}</MomentLink>;
}
