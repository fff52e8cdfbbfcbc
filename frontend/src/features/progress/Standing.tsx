import { Badge } from "@mantine/core";
import { IconAlertTriangle, IconCheck, IconCircleDashed, IconTrendingUp } from "@tabler/icons-react";
import type { KeyFigure } from "@/lib/api/schema";

export type Standing = NonNullable<KeyFigure["standing"]>;

export const STANDINGS = {
  meets: {
    name: "On course",
    meaning: "the latest case is in the reference’s range, close to it, or better",
    colour: "green",
    Icon: IconCheck,
  },
  improving: {
    name: "Improving",
    meaning: "short of the range, with a clear gain over the last 4 to 6 cases",
    colour: "sea",
    Icon: IconTrendingUp,
  },
  outside: {
    name: "Not there yet",
    meaning: "short of the range, with too few or too uneven cases to say more",
    colour: "gray",
    Icon: IconCircleDashed,
  },
  stuck: {
    name: "Stuck",
    meaning: "short of the range in every one of the last 4 to 6 cases, with no real gain over them",
    colour: "yellow",
    Icon: IconAlertTriangle,
  },
} satisfies Record<Standing, unknown>;

export function StandingMark({ standing }: { standing: Standing }) {
  const { name, meaning, colour, Icon } = STANDINGS[standing];
  return (
    <Badge color={colour} leftSection={<Icon size={12} aria-hidden />} title={`${name}: ${meaning}`}>
      {name}
    </Badge>
  );
}
