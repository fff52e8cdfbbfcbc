import { IconMessageFilled } from "@tabler/icons-react";
import { formatClock } from "@/lib/format";
import { useStore } from "@/lib/store";
import type { Player } from "../player";
import { Row } from "./Row";
import classes from "./Timeline.module.css";

/** Something pinned to a moment, or with an `end` to a range. Marks may overlap. */
export interface Mark {
  id: string;
  start: number;
  end?: number | null;
  text: string;
}

interface MarkRowProps {
  name: string;
  player: Player;
  marks: Mark[];
  /** Called once the playhead has gone to the mark. */
  onOpen?: (mark: Mark) => void;
}

/** A row of pins, such as comments. With none there is no row. */
export function MarkRow({ name, player: { playhead, viewport }, marks, onOpen }: MarkRowProps) {
  const view = useStore(viewport, (state) => (marks.length > 0 ? state : null));
  if (!view) return null;
  const percent = (time: number) => Math.min(Math.max(viewport.shareOf(time), 0), 1) * 100;

  function open(mark: Mark) {
    playhead.seek(mark.start);
    onOpen?.(mark);
  }

  return (
    <Row name={name}>
      <div className={classes.marks} role="list">
        {marks
          .filter(({ start, end }) => start <= view.end && (end ?? start) >= view.start)
          .toSorted((one, other) => one.start - other.start)
          .map((mark) => (
            <div key={mark.id} role="listitem">
              <button
                type="button"
                className={classes.mark}
                style={{
                  left: `min(${percent(mark.start)}%, 100% - 24px)`,
                  width: `${percent(mark.end ?? mark.start) - percent(mark.start)}%`,
                }}
                title={mark.text}
                aria-label={`${formatClock(mark.start)}: ${mark.text}`}
                onClick={() => open(mark)}
              >
                <IconMessageFilled size={14} />
              </button>
            </div>
          ))}
      </div>
    </Row>
  );
}
