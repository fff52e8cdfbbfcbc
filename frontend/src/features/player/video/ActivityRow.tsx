import { useMemo } from "react";
import type { Activity } from "@/lib/api/schema";
import playerClasses from "../Player.module.css";
import { Plot } from "../signals/Plot";
import { extent, type Trace } from "../signals/traces";
import { Row } from "../timeline/Row";
import { useInk } from "../use-canvas";
import type { Viewport } from "../viewport";
import classes from "./Video.module.css";

interface ActivityRowProps {
  name?: string;
  activity: Activity;
  viewport: Viewport;
}

export function ActivityRow({ name = "Activity", activity: { step, values }, viewport }: ActivityRowProps) {
  const trace = useMemo<Trace>(() => [values.map((_, index) => (index + 0.5) * step), values], [step, values]);
  // One swing of the camera must not flatten the rest.
  const [, high] = useMemo(() => extent(values, 0.005), [values]);
  return (
    <Row name={name} note="Motion in the picture">
      <div className={`${playerClasses.plots} ${classes.activity}`} data-scrub role="img" aria-label="Activity curve">
        <Plot trace={trace} low={0} high={high} colour={useInk().accent} viewport={viewport} />
      </div>
    </Row>
  );
}
