import type { StaffMember } from "@/lib/api/schema";
import { colourOf, inkOn } from "@/lib/room/colours";
import classes from "./FloorPlan.module.css";

/** A track's name, beside the numbered dot that stands for it on the plan. */
export function PersonName({ person: { id, name } }: { person: StaffMember }) {
  return (
    <span className={classes.person}>
      <i style={{ background: colourOf(id), color: inkOn(colourOf(id)) }} aria-hidden>
        {id}
      </i>
      <span>{name}</span>
    </span>
  );
}
