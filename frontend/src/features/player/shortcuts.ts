import { useWindowEvent } from "@mantine/hooks";
import type { Player } from "./player";
import { type Block, nextStart, previousStart } from "./timeline/lanes";

export type Shortcut = [keys: string[], effect: string];

/** Those of every player. */
export const SHORTCUTS: Shortcut[] = [
  [["Space"], "Play or pause"],
  [["←", "→"], "Back or on 1 s; with Shift, 10 s"],
  [[",", "."], "Back or on a frame; with no video, 0.1 s"],
  [["<", ">"], "Slower or faster"],
  [["[", "]"], "Previous or next segment"],
  [["↑", "↓"], "In the timeline: the track to step along"],
  [["Home", "End"], "In the timeline: start or end"],
  [["+", "−"], "Zoom; also pinch, or Ctrl and the wheel"],
  [["0"], "Show the whole case"],
];

export const VIDEO_SHORTCUTS: Shortcut[] = [
  [["←", "→"], "In the filmstrip: previous or next key frame"],
  [["K"], "Play key moments only, or everything"],
  [["B"], "Show or hide the boxes around tools"],
  [["F"], "Full screen"],
];

export const RATES = [0.25, 0.5, 1, 1.5, 2, 4, 8];

export function stepRate({ playhead }: Player, rates: number[], direction: 1 | -1): void {
  const { rate } = playhead.state;
  const next = direction > 0 ? rates.find((one) => one > rate) : rates.findLast((one) => one < rate);
  playhead.setRate(next ?? rate);
}

export function stepSegment({ playhead }: Player, blocks: Block[], direction: 1 | -1): void {
  const { time } = playhead.state;
  playhead.seek(direction > 0 ? (nextStart(blocks, time) ?? time) : (previousStart(blocks, time) ?? -Infinity));
}

export function zoomAtPlayhead({ playhead, viewport }: Player, factor: number): void {
  const { time } = playhead.state;
  viewport.zoom(factor, viewport.contains(time) ? time : viewport.timeAt(0.5));
}

/** Whether the focused control has its own use for the key. */
function isTaken({ key, target }: KeyboardEvent): boolean {
  const isIn = (selector: string) => target instanceof Element && target.closest(selector) !== null;
  if (isIn("input, textarea, select, [role=dialog], [role=menu]")) return true;
  if (key === " ") return isIn("button, summary");
  return key.startsWith("Arrow") && isIn("[role=tablist]");
}

/** Keys that work anywhere on the page. Letters are given in lower case, and work in either. */
export function useKeys(actions: Record<string, (event: KeyboardEvent) => void>): void {
  useWindowEvent("keydown", (event) => {
    // Many keyboards need Option or AltGr for the brackets.
    const isTyped = event.key.length === 1 && event.altKey;
    const isChord = event.metaKey || ((event.ctrlKey || event.altKey) && !isTyped);
    if (isChord || event.defaultPrevented || isTaken(event)) return;
    const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action) return;
    event.preventDefault();
    action(event);
  });
}

/** The player's keys. `blocks` are those of the track to step along. */
export function useShortcuts(player: Player, blocks: Block[], rates = RATES): void {
  const { playhead, viewport } = player;
  useKeys({
    " ": () => playhead.toggle(),
    ArrowLeft: ({ shiftKey }) => playhead.skip(shiftKey ? -10 : -1),
    ArrowRight: ({ shiftKey }) => playhead.skip(shiftKey ? 10 : 1),
    ",": () => playhead.step(-1),
    ".": () => playhead.step(1),
    "<": () => stepRate(player, rates, -1),
    ">": () => stepRate(player, rates, 1),
    "[": () => stepSegment(player, blocks, -1),
    "]": () => stepSegment(player, blocks, 1),
    "+": () => zoomAtPlayhead(player, 2),
    "=": () => zoomAtPlayhead(player, 2),
    "-": () => zoomAtPlayhead(player, 0.5),
    "0": () => viewport.fit(),
  });
}
