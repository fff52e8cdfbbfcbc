import { Button, type ButtonProps, Text } from "@mantine/core";
import { type Icon, IconBracketsContain, IconPlayerPlay, IconRepeat, IconX } from "@tabler/icons-react";
import type { MouseEvent, ReactNode } from "react";
import { Link } from "react-router";
import { IconButton } from "@/components/IconButton";
import { formatClock, formatDuration } from "@/lib/format";
import { useStore } from "@/lib/store";
import type { Player } from "./player";
import classes from "./Player.module.css";
import type { Span } from "./playhead";
import { type Shortcut, useKeys } from "./shortcuts";
import { type Block, blockAt } from "./timeline/lanes";

const ROOM = 260; // pixels under the button, for the handles, some tracks and the bar

export const RANGE_SHORTCUTS: Shortcut[] = [
  [["I", "O"], "Start or end a range here; also drag with Shift"],
  [["L"], "Loop the range, or else the segment"],
  [["Esc"], "Drop the range"],
];

/** The segment at the playhead, unless it is too narrow on screen to take hold of; or else a tenth of the view. */
function suggestRange({ playhead, viewport }: Player, steps: Block[]): Span {
  const { time, duration } = playhead.state;
  const block = blockAt(steps, time);
  if (block && block.end - block.start > viewport.length / 100) return block;
  const start = Math.min(time, (duration ?? Infinity) - viewport.length / 10);
  return { start, end: start + viewport.length / 10 };
}

function toggleLoop({ playhead }: Player, span: Span | null): void {
  if (playhead.state.looping) playhead.setMoment(null);
  else if (span) playhead.loop(span);
}

/** Starts a range with one press, for those who have no Shift key. `steps` are the segments of the active track. */
export function RangeButton({ player, steps }: { player: Player; steps: Block[] }) {
  const { playhead, selection } = player;
  const isChosen = useStore(selection, ({ span }) => span !== null);
  useKeys({
    i: () => selection.mark("start", playhead.state.time),
    o: () => selection.mark("end", playhead.state.time),
    l: () => toggleLoop(player, selection.state.span ?? blockAt(steps, playhead.state.time)),
    Escape: () => selection.choose(null),
  });

  function toggle({ currentTarget }: MouseEvent) {
    selection.choose(isChosen ? null : suggestRange(player, steps));
    const room = window.innerHeight - currentTarget.getBoundingClientRect().bottom;
    if (!isChosen && room < ROOM) window.scrollBy(0, ROOM - room);
  }

  return (
    <IconButton
      label="Choose a range"
      icon={IconBracketsContain}
      {...(isChosen && { variant: "light", color: undefined })}
      aria-pressed={isChosen}
      onClick={toggle}
    />
  );
}

/** The chosen range in words, and what can be done with it. */
export function RangeBar({ player, actions }: { player: Player; actions?: (span: Span) => ReactNode }) {
  const { playhead, selection } = player;
  const span = useStore(selection, (state) => state.span);
  const looping = useStore(playhead, (state) => state.looping);
  if (!span) return null;
  return (
    <div className={classes.range} role="group" aria-label="Chosen range">
      <Text size="sm" fw={600} flex={1} style={{ fontVariantNumeric: "tabular-nums", whiteSpace: "nowrap" }}>
        {formatClock(span.start, 1)} to {formatClock(span.end, 1)}{" "}
        <Text span inherit c="dimmed" fw={400}>
          · {formatDuration(span.end - span.start)}
        </Text>
      </Text>
      <div className={classes.rangeActions}>
        <RangeAction icon={IconPlayerPlay} aria-label="Play the range" onClick={() => playhead.playMoment(span)}>
          Play
        </RangeAction>
        <RangeAction
          icon={IconRepeat}
          variant={looping ? "filled" : "default"}
          aria-pressed={looping}
          onClick={() => toggleLoop(player, span)}
        >
          Loop
        </RangeAction>
        {actions?.(span)}
      </div>
      <IconButton label="Drop the range" icon={IconX} onClick={() => selection.choose(null)} />
    </div>
  );
}

interface RangeActionProps extends ButtonProps {
  icon: Icon;
  /** Makes it a link. */
  to?: string;
  onClick?: () => void;
}

export function RangeAction({ icon: Picture, to, ...rest }: RangeActionProps) {
  const looks = { variant: "default", size: "xs", leftSection: <Picture size={14} />, ...rest };
  return to ? <Button component={Link} to={to} {...looks} /> : <Button {...looks} />;
}
