import { Anchor } from "@mantine/core";
import { IconColumns2 } from "@tabler/icons-react";
import { Link, useParams } from "react-router";

interface CompareLinkProps {
  person: string | undefined;
  label: string;
  /** A time in the occurrence. Without it, the longest is shown. */
  at?: number;
  track?: string;
}

/** Opens a maneuver of this page's case beside a reference case's. */
export function CompareLink({ at, ...choices }: CompareLinkProps) {
  const { id } = useParams();
  const query = Object.entries({ ...choices, at: at?.toFixed(2) }).flatMap(([name, value]) =>
    value ? [[name, value]] : [],
  );
  return (
    <Anchor
      component={Link}
      to={`/cases/${id}/compare?${new URLSearchParams(query)}`}
      aria-label={`Side by side: ${choices.label}`}
      fz="xs"
      fw={550}
      className="moment-link"
    >
      <IconColumns2 size={12} aria-hidden />
      Side by side
    </Anchor>
  );
}
