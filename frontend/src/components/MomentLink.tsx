import { Anchor } from "@mantine/core";
import { IconPlayerPlayFilled } from "@tabler/icons-react";
import { createContext, type MouseEvent, type ReactNode, use } from "react";
import { formatClock } from "@/lib/format";
import { changedQuery } from "@/lib/url-state";

/** How the page plays a stretch of its case. */
export const PlayMomentContext = createContext<(moment: { start: number; end: number }) => void>(() => {});

interface MomentLinkProps {
  start: number;
  end: number;
  children?: ReactNode;
}

/** Plays a moment here. Opened in another tab, it leads to the case at that time. */
export function MomentLink({ start, end, children }: MomentLinkProps) {
  const play = use(PlayMomentContext);

  function onClick(event: MouseEvent<HTMLElement>) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    play({ start, end });
  }

  return (
    <Anchor
      href={changedQuery({ t: String(Number(start.toFixed(2))) })}
      onClick={onClick}
      fz="xs"
      fw={550}
      className="moment-link"
    >
      <IconPlayerPlayFilled size={11} aria-hidden />
      {children ?? formatClock(start)}
    </Anchor>
  );
}
