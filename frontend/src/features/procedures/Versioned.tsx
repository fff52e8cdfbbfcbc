import { Alert, Anchor } from "@mantine/core";
import type { ComponentProps } from "react";
import { Link } from "react-router";
import { DetectorScore, ModelScores } from "@/components/ModelScores";
import { describeVersion, isModel, pathOf, type Version } from "@/lib/api/versions";
import { capitalize } from "@/lib/format";
import { Learner } from "./Learner";

interface VersionedProps extends Omit<ComponentProps<typeof Learner>, "title" | "simulated"> {
  /** Such as "video model". */
  noun: string;
  /** Newest first. The summary is for when there is none. */
  versions: Version[];
}

/** The active version of a model or a detector, and the way to the others. */
export function Versioned({ noun, versions, summary, children, ...rest }: VersionedProps) {
  const [newest] = versions;
  const active = versions.find(({ is_active }) => is_active);
  const name = capitalize(noun);
  const title = active ? `${name}, version ${active.number}` : newest ? `${name}, switched off` : `No ${noun} yet`;
  return (
    <Learner title={title} simulated={active?.simulated} summary={active ? describeVersion(active) : summary} {...rest}>
      {children}
      {newest?.held_back && (
        <Alert color="yellow" py="xs" mt="sm">
          Version {newest.number} was not activated. {newest.held_back}{" "}
          <Anchor component={Link} to={pathOf(newest)} inherit underline="always" c="inherit">
            Look at version {newest.number}
          </Anchor>
        </Alert>
      )}
      {active &&
        (isModel(active) ? (
          <ModelScores card={active.card} imported={active.imported} brief />
        ) : (
          <DetectorScore card={active.card} />
        ))}
      {newest && (
        <Anchor component={Link} to={pathOf(active ?? newest)} size="sm" fw={550} display="inline-block" mt={6}>
          Scores, versions and export
        </Anchor>
      )}
    </Learner>
  );
}
