import { useWindowEvent } from "@mantine/hooks";
import type { Label } from "@/lib/api/schema";
import type { Editor } from "./editor";

export const NO_ACTIVITY_KEY = "x";

export const EDITOR_SHORTCUTS: [keys: string[], effect: string][] = [
  [["1", "2", "…"], "Start a label, or relabel the selected segment"],
  [["X"], "No activity"],
  [["Esc"], "Stop labelling or looping"],
  [["S", "M"], "Split; merge with the next"],
  [["I", "O"], "Move the start or the end to the playhead"],
  [["Delete"], "Delete the segment"],
  [["L"], "Loop the segment"],
  [["U", "Enter"], "Least certain segment; it looks right"],
  [["N"], "Next unlabelled stretch"],
  [["Z", "⇧Z"], "Undo, redo; also with Ctrl or ⌘"],
];

function commandsOf(editor: Editor, shift: boolean): Record<string, (() => void) | undefined> {
  return {
    [NO_ACTIVITY_KEY]: () => editor.label(null),
    escape: () => editor.stop(),
    s: () => editor.split(),
    m: () => editor.merge(),
    i: () => editor.moveEdgeHere("start"),
    o: () => editor.moveEdgeHere("end"),
    delete: () => editor.remove(),
    backspace: () => editor.remove(),
    l: () => editor.toggleLoop(),
    u: () => editor.visitLeastCertain(),
    enter: () => editor.confirm(),
    n: () => editor.visitNextGap(),
    z: () => (shift ? editor.redo() : editor.undo()),
    "[": () => editor.step(-1),
    "]": () => editor.step(1),
  };
}

/** Listens before the player does, which leaves alone the keys that are taken here. */
export function useEditorKeys(editor: Editor, labels: Label[]): void {
  function commandFor(event: KeyboardEvent): (() => void) | undefined {
    const key = event.key.toLowerCase();
    const isIn = (selector: string) => event.target instanceof Element && event.target.closest(selector) !== null;
    if (isIn("input, textarea, select, [role=dialog], [role=menu]")) return undefined;
    if (key === "enter" && isIn("button, a")) return undefined;
    const commands = commandsOf(editor, event.shiftKey);
    // Many keyboards need Option or AltGr for the brackets.
    if (event.altKey) return "[]".includes(key) ? commands[key] : undefined;
    if (event.ctrlKey || event.metaKey) return { z: commands.z, y: () => editor.redo() }[key];
    const label = labels.find((one) => one.key === key);
    return label ? () => editor.label(label.id) : commands[key];
  }

  function onKeyDown(event: KeyboardEvent) {
    const command = commandFor(event);
    if (!command) return;
    event.preventDefault();
    // A key that is held down would start a segment thirty times a second.
    if (!event.repeat || "z[]".includes(event.key.toLowerCase())) command();
  }

  useWindowEvent("keydown", onKeyDown, CAPTURE);
}

const CAPTURE = { capture: true };
