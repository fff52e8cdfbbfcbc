import { NativeSelect, Text } from "@mantine/core";
import { useUrlState } from "@/lib/url-state";
import classes from "../Player.module.css";
import { PLANES } from "./projection";

export function usePlane() {
  const [query] = useUrlState();
  return PLANES.find((candidate) => candidate === query.get("plane")) ?? "xy";
}

/** The title of a drawing of paths, with the choice of the plane that they are seen in. */
export function PathsHeading() {
  const [, change] = useUrlState();
  return (
    <div className={classes.corner}>
      <Text size="xs" fw={600}>
        Instrument paths
      </Text>
      <NativeSelect
        aria-label="Plane of the paths"
        size="xs"
        variant="filled"
        data={PLANES.map((value) => ({ value, label: [...value.toUpperCase()].join("–") }))}
        value={usePlane()}
        onChange={(event) => change({ plane: event.target.value })}
      />
    </div>
  );
}
