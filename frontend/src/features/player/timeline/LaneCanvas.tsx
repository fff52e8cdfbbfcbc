import { Text } from "@mantine/core";
import { type MouseEvent, useCallback, useState } from "react";
import { LabelName } from "@/components/LabelName";
import { formatClock, formatCount, formatDuration, formatPercent } from "@/lib/format";
import { type Painter, useCanvas } from "../use-canvas";
import type { Viewport } from "../viewport";
import { type Block, blockAt, type Lane } from "./lanes";
import { paintLane } from "./painting";
import classes from "./Timeline.module.css";

const HINT_WIDTH = 270; // pixels, with a margin

interface Hint {
  block: Block;
  left: number;
  top: number;
}

export function LaneCanvas({ lane, viewport }: { lane: Lane; viewport: Viewport }) {
  const { blocks } = lane;
  const [hint, setHint] = useState<Hint | null>(null);
  const painter: Painter = useCallback((sheet) => () => paintLane(sheet, blocks, viewport.state), [blocks, viewport]);
  const canvas = useCanvas(painter, viewport);

  function hintAt(event: MouseEvent): Hint | null {
    const { left, top, width } = event.currentTarget.getBoundingClientRect();
    const block = blockAt(blocks, viewport.timeAt((event.clientX - left) / width));
    return block && { block, left: Math.min(event.clientX, window.innerWidth - HINT_WIDTH), top };
  }

  function zoomToBlock(event: MouseEvent) {
    const block = hintAt(event)?.block;
    if (!block) return;
    const margin = (block.end - block.start) / 2;
    viewport.show({ start: block.start - margin, end: block.end + margin });
  }

  return (
    <div>
      <canvas
        ref={canvas}
        className={classes.lane}
        data-thin={lane.thin}
        data-scrub
        role="img"
        aria-label={`${lane.name} timeline, ${formatCount(blocks.length, "segment")}`}
        onPointerMove={(event) => setHint(event.buttons ? null : hintAt(event))}
        onPointerLeave={() => setHint(null)}
        onWheel={() => setHint(null)}
        onDoubleClick={zoomToBlock}
      />
      {hint && <BlockHint {...hint} />}
    </div>
  );
}

function BlockHint({ block, left, top }: Hint) {
  return (
    <div className={classes.hint} style={{ left, top }} role="tooltip">
      <LabelName name={block.name} colour={block.colour} />
      {block.description && <Text size="xs">{block.description}</Text>}
      <Text size="xs" c="dimmed">
        {formatClock(block.start, 1)} to {formatClock(block.end, 1)} · {formatDuration(block.end - block.start)}
        {block.confidence !== null && ` · ${formatPercent(block.confidence)} confidence`}
      </Text>
    </div>
  );
}
