import type { Player } from "../player";

const DRAG_THRESHOLD = 4; // pixels

/**
 * Pointer control of the timeline, for every element in `root` that has `data-scrub`. A click seeks. A drag
 * scrubs, except on the tracks of a zoomed view, which it pans. A pinch, or the wheel with Ctrl, zooms. A click on
 * something with `data-time` seeks to that time. If `selects`, a drag with Shift chooses a range.
 */
export function listenForGestures(
  root: HTMLElement,
  { playhead, viewport, selection }: Player,
  selects: boolean,
): () => void {
  const pointers = new Map<number, number>();
  let area = new DOMRect();
  let mode: "scrub" | "press" | "pan" | "select" = "press";
  let anchor = 0;
  let pressedTime: string | undefined;

  const areaOf = (event: Event) => (event.target as Element).closest<HTMLElement>("[data-scrub]");
  const timeAt = (x: number) => viewport.timeAt(Math.min(Math.max((x - area.left) / area.width, 0), 1));
  const panBy = (pixels: number) => viewport.pan((pixels / area.width) * viewport.length);

  function press(event: PointerEvent) {
    const element = areaOf(event);
    if (!element || event.button !== 0) return;
    area = element.getBoundingClientRect();
    pressedTime = (event.target as Element).closest<HTMLElement>("[data-time]")?.dataset.time;
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event.clientX);
    if (pointers.size > 1) mode = "pan";
    else if (selects && event.shiftKey) [mode, anchor] = ["select", timeAt(event.clientX)];
    else mode = element.dataset.scrub === "ruler" ? "scrub" : "press";
  }

  function move(event: PointerEvent) {
    const last = pointers.get(event.pointerId);
    if (last === undefined) return;
    if (mode === "press") {
      if (Math.abs(event.clientX - last) < DRAG_THRESHOLD) return;
      mode = viewport.zoomed ? "pan" : "scrub";
    }
    pointers.set(event.pointerId, event.clientX);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other !== undefined) {
      const spread = (x: number) => Math.max(Math.abs(x - other), 20);
      viewport.zoom(spread(event.clientX) / spread(last), timeAt(other));
    } else if (mode === "pan") panBy(last - event.clientX);
    else if (mode === "select") selection.choose({ start: anchor, end: timeAt(event.clientX) });
    else playhead.seek(timeAt(event.clientX));
  }

  function release(event: PointerEvent) {
    if (!pointers.delete(event.pointerId) || mode === "pan" || mode === "select") return;
    playhead.seek(mode === "press" && pressedTime ? Number(pressedTime) : timeAt(event.clientX));
  }

  function wheel(event: WheelEvent) {
    const element = areaOf(event);
    if (!element) return;
    area = element.getBoundingClientRect();
    if (event.ctrlKey || event.metaKey) {
      viewport.zoom(
        Math.exp(-Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY), 30) * 0.01),
        timeAt(event.clientX),
      );
    } else if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
      panBy(event.deltaX || event.deltaY);
    } else return; // The plain wheel scrolls the page.
    event.preventDefault();
  }

  const listening = new AbortController();
  const { signal } = listening;
  root.addEventListener("pointerdown", press, { signal });
  root.addEventListener("pointermove", move, { signal });
  root.addEventListener("pointerup", release, { signal });
  root.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId), { signal });
  root.addEventListener("wheel", wheel, { signal, passive: false });
  return () => listening.abort();
}
