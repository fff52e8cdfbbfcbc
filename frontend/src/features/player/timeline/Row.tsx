import type { ReactNode } from "react";
import classes from "./Timeline.module.css";

interface RowProps {
  name?: string;
  note?: string;
  active?: boolean;
  children: ReactNode;
}

/** One line of the timeline: a heading, and a body that spans the viewport. */
export function Row({ name, note, active, children }: RowProps) {
  return (
    <div className={classes.row} role={name ? "group" : undefined} aria-label={name}>
      <div className={classes.heading} data-active={active || undefined}>
        {name && <span title={name}>{name}</span>}
        {note && <small title={note}>{note}</small>}
      </div>
      {children}
    </div>
  );
}

/** A row's body where there is nothing to draw: what is missing, and how to get it. */
export function Absence({ children }: { children: ReactNode }) {
  return <div className={classes.absence}>{children}</div>;
}
