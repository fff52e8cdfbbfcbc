import { type ReactNode, useEffect, useRef } from "react";
import type { Label } from "@/lib/api/schema";
import { useStore } from "@/lib/store";
import { listenForEdges } from "./edge-gestures";
import type { Editor } from "./editor";
import classes from "./Editor.module.css";
import type { Span } from "./edits";

interface EditLaneProps {
  editor: Editor;
  labels: Label[];
  /** The canvas that draws the segments. */
  children: ReactNode;
}

/** Puts the selection and the label being laid down over a lane. Moving them renders nothing. */
export function EditLane({ editor, labels, children }: EditLaneProps) {
  const lane = useRef<HTMLDivElement>(null);
  const selection = useRef<HTMLDivElement>(null);
  const line = useRef<HTMLDivElement>(null);
  const penLabel = useStore(editor.pen, (state) => state.line?.label);
  const colour = labels.find(({ id }) => id === penLabel)?.colour;

  useEffect(() => listenForEdges(lane.current!, editor), [editor]);
  useEffect(() => {
    const { viewport } = editor.controls;
    function cover(element: HTMLElement | null, span: Span | null) {
      if (!element) return;
      element.hidden = span === null;
      if (!span) return;
      // Just past the lane, so that a long segment in a close view is no wider than a browser can draw.
      const [left, right] = [Math.max(viewport.shareOf(span.start), -0.1), Math.min(viewport.shareOf(span.end), 1.1)];
      element.style.left = `${left * 100}%`;
      element.style.width = `${Math.max(right - left, 0) * 100}%`;
    }
    function place() {
      cover(selection.current, editor.state.selected);
      cover(line.current, editor.pen.state.line);
    }
    place();
    const subscriptions = [viewport, editor, editor.pen].map((store) => store.subscribe(place));
    return () => subscriptions.forEach((unsubscribe) => unsubscribe());
  }, [editor]);

  return (
    <div ref={lane} className={classes.lane}>
      {children}
      <div ref={line} className={classes.line} style={{ backgroundColor: colour }} hidden />
      <div ref={selection} className={classes.selection} hidden />
    </div>
  );
}
