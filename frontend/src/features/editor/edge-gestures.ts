import { firstEndingAfter } from "@/lib/search";
import type { Editor } from "./editor";
import { segmentAt } from "./edits";
import type { Side } from "./operations";

const REACH = { mouse: 6, finger: 18 }; // pixels from an edge
const NARROWEST = 16; // pixels; the edges of a narrower segment are for the taking only once it is selected
const SLOP = 4; // pixels that a click may move

/** A drag at an edge moves it, and a click selects. All else is left to the player, which seeks, pans and zooms. */
export function listenForEdges(lane: HTMLElement, editor: Editor): () => void {
  const { playhead, viewport } = editor.controls;
  let edge: { index: number; side: Side } | null = null;
  let drag: ReturnType<Editor["dragEdge"]> | null = null;
  let pressedAt = 0;

  function timeAt({ clientX }: MouseEvent): number {
    const { left, width } = lane.getBoundingClientRect();
    return Number(viewport.timeAt((clientX - left) / width).toFixed(3));
  }

  function edgeNear(event: PointerEvent) {
    const { segments, selected } = editor.state;
    const time = timeAt(event);
    const scale = lane.clientWidth / viewport.length;
    const isTouch = event.pointerType === "touch";
    const here = firstEndingAfter(segments, time);
    // A finger that pans would catch edges by chance, so it takes only the selected segment's.
    const others = isTouch ? [] : [here, here - 1].filter((index) => widthOf(index) * scale >= NARROWEST);
    for (const index of selected ? [segments.indexOf(selected), ...others] : others) {
      const { start, end } = segments[index]!;
      const side: Side = time < (start + end) / 2 ? "start" : "end";
      const distance = Math.abs(segments[index]![side] - time) * scale;
      if (distance <= REACH[isTouch ? "finger" : "mouse"]) return { index, side };
    }
    return null;
  }

  function widthOf(index: number): number {
    const segment = editor.state.segments[index];
    return segment ? segment.end - segment.start : 0;
  }

  function press(event: PointerEvent) {
    if (event.button !== 0 || drag) return;
    pressedAt = event.clientX;
    if (segmentAt(editor.state.segments, timeAt(event)) || edgeNear(event)) editor.pen.lift();
    edge = edgeNear(event);
    if (!edge) return;
    event.stopPropagation();
    lane.setPointerCapture(event.pointerId);
    drag = editor.dragEdge(edge.index, edge.side);
  }

  function move(event: PointerEvent) {
    if (!drag) {
      lane.style.cursor = event.buttons === 0 && edgeNear(event) ? "ew-resize" : "";
    } else if (Math.abs(event.clientX - pressedAt) >= SLOP || Number.isNaN(pressedAt)) {
      pressedAt = NaN;
      playhead.pause();
      playhead.seek(drag.move(timeAt(event))); // so that the video shows the frame at the edge
    }
  }

  function release(event: PointerEvent) {
    if (event.type === "pointerup") drag?.drop();
    else drag?.cancel();
    drag = null;
  }

  function click(event: MouseEvent) {
    if (!(Math.abs(event.clientX - pressedAt) < SLOP) || editor.pen.state.line) return;
    if (edge) playhead.seek(timeAt(event));
    if (!playhead.state.playing || playhead.state.looping) {
      editor.select(segmentAt(editor.state.segments, timeAt(event)));
    }
  }

  const listening = new AbortController();
  lane.addEventListener("pointerdown", press, listening);
  lane.addEventListener("pointermove", move, listening);
  lane.addEventListener("pointerup", release, listening);
  lane.addEventListener("pointercancel", release, listening);
  lane.addEventListener("click", click, listening);
  return () => listening.abort();
}
