import type { Span } from "../playhead";
import { firstEndingAfter, firstIndex } from "@/lib/search";

/** A segment as it is drawn. */
export interface Block extends Span {
  name: string;
  description: string;
  colour: string;
  confidence: number | null;
}

/** One track of the timeline. */
export interface Lane {
  id: string;
  name: string;
  /** Who or what made the timeline. */
  source: string;
  /** In order, without overlaps. */
  blocks: Block[];
  /** Shown in place of the blocks when the track has no timeline. */
  absence?: string;
  thin?: boolean;
}

/** A thin lane whose blocks all say the same. */
export function spanLane(name: string, colour: string, spans: Span[]): Lane {
  const blocks = spans.map(({ start, end }) => ({ start, end, name, colour, description: "", confidence: null }));
  return { id: name, name, source: "", blocks, thin: true };
}

export function blockAt(blocks: Block[], time: number): Block | null {
  const block = blocks[firstEndingAfter(blocks, time)];
  return block && block.start <= time ? block : null;
}

export function nextStart(blocks: Block[], time: number): number | null {
  return blocks[firstIndex(blocks.length, (index) => blocks[index]!.start > time + 1e-3)]?.start ?? null;
}

/** Like a music player's back button, it passes over a start that has only just gone by. */
export function previousStart(blocks: Block[], time: number): number | null {
  return blocks[firstIndex(blocks.length, (index) => blocks[index]!.start > time - 0.3) - 1]?.start ?? null;
}

export interface Box<Kind extends Span = Block> {
  block: Kind;
  left: number;
  right: number;
}

/** Whole-pixel boxes for the blocks in view. Blocks that share a pixel yield one, so there are at most `width`. */
export function layOut<Kind extends Span>(blocks: Kind[], view: Span, width: number): Box<Kind>[] {
  const scale = width / (view.end - view.start);
  const boxes: Box<Kind>[] = [];
  let filled = 0;
  for (let index = firstEndingAfter(blocks, view.start); index < blocks.length && filled < width; index++) {
    const block = blocks[index]!;
    if (block.start >= view.end) break;
    const from = Math.min(Math.round((block.start - view.start) * scale), width - 1);
    const right = Math.min(Math.max(Math.round((block.end - view.start) * scale), from + 1), width);
    if (right <= filled) continue;
    boxes.push({ block, left: Math.max(from, filled), right });
    filled = right;
  }
  return boxes;
}
