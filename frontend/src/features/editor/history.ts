import { Store } from "@/lib/store";
import { type Edit, editBetween, isEmpty, type Segment } from "./edits";
import type { SharedDraft } from "./shared-draft";

const MAX_STEPS = 1000;

interface Step {
  forward: Edit;
  back: Edit;
}

/** One person's undo and redo. Each is a new edit, so it leaves other people's work alone. */
export class History extends Store<{ done: Step[]; undone: Step[] }> {
  readonly #draft: SharedDraft;

  constructor(draft: SharedDraft) {
    super({ done: [], undone: [] });
    this.#draft = draft;
  }

  /** Remembers a change, which may be the last one grown further. False if nothing changed. */
  note(before: Segment[], after: Segment[], replacesLast = false): boolean {
    const forward = editBetween(before, after);
    if (isEmpty(forward)) return false;
    const earlier = this.state.done.slice(-MAX_STEPS, replacesLast ? -1 : undefined);
    this.set({ done: [...earlier, { forward, back: editBetween(after, before) }], undone: [] });
    return true;
  }

  undo(): Edit | undefined {
    const { done, undone } = this.state;
    const step = done.at(-1);
    if (!step) return undefined;
    this.#draft.edit(step.back);
    this.set({ done: done.slice(0, -1), undone: [...undone, step] });
    return step.back;
  }

  redo(): Edit | undefined {
    const { done, undone } = this.state;
    const step = undone.at(-1);
    if (!step) return undefined;
    this.#draft.edit(step.forward);
    this.set({ done: [...done, step], undone: undone.slice(0, -1) });
    return step.forward;
  }

  clear(): void {
    this.set({ done: [], undone: [] });
  }
}
