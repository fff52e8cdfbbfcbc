import { Store } from "@/lib/store";
import { type Clock, now } from "./controls";
import { editBetween, isEmpty, piecesOf, type Segment } from "./edits";
import type { History } from "./history";
import { painted, snappedBack } from "./operations";
import type { SharedDraft } from "./shared-draft";

const SAVE_INTERVAL = 3000; // milliseconds
const LONGEST_SKIP = 10.5; // seconds; the arrow keys skip up to 10

export interface Line {
  /** Null clears the labels that it passes over. */
  label: string | null;
  start: number;
  end: number;
}

/**
 * Labels the time that the playhead passes. It works on the segments as they were when it was put down, so what
 * someone else has labelled since is a collision, and is not painted over.
 */
export class Pen extends Store<{ line: Line | null }> {
  readonly #draft: SharedDraft;
  readonly #history: History;
  readonly #playhead: Clock;
  #under = { segments: [] as Segment[], base: 0 };
  #saved: Segment[] = [];
  #isNoted = false;
  #timer: number | undefined;

  constructor(draft: SharedDraft, history: History, playhead: Clock) {
    super({ line: null });
    this.#draft = draft;
    this.#history = history;
    this.#playhead = playhead;
  }

  putDown(label: string | null): void {
    const wasDown = this.state.line !== null;
    this.lift();
    const { segments, revision } = this.#draft.state;
    const end = now(this.#playhead);
    this.#under = { segments, base: revision };
    this.#saved = segments;
    this.#isNoted = false;
    this.set({ line: { label, start: wasDown ? end : snappedBack(segments, end), end } });
  }

  lift(): void {
    if (!this.state.line) return;
    this.#save();
    this.set({ line: null });
  }

  /** Follows the playhead until the function that it returns is called. */
  follow(): () => void {
    let before = this.#playhead.state;
    const unsubscribe = this.#playhead.subscribe(() => {
      const { seeks, playing } = before;
      before = this.#playhead.state;
      this.#advance(before.seeks !== seeks);
      if (playing && !before.playing) this.#save();
    });
    const save = () => this.#save();
    window.addEventListener("pagehide", save);
    return () => {
      unsubscribe();
      window.removeEventListener("pagehide", save);
      this.lift();
    };
  }

  /** It follows a long jump only over time that has no labels to lose, and waits while its own line is replayed. */
  #advance(hasJumped: boolean): void {
    const { line } = this.state;
    if (!line) return;
    const time = now(this.#playhead);
    const skipped = { start: line.end, end: time };
    const isFar = hasJumped && time - line.end > LONGEST_SKIP;
    if (time < line.start || (isFar && piecesOf(this.#draft.state.segments, skipped).some(({ found }) => found))) {
      this.lift();
    } else if (time > line.end) {
      this.set({ line: { ...line, end: time } });
      this.#timer ??= window.setTimeout(() => this.#save(), hasJumped ? SAVE_INTERVAL / 10 : SAVE_INTERVAL);
      if (this.#playhead.state.time >= (this.#playhead.state.duration ?? Infinity)) this.lift();
    }
  }

  /** However often it is saved, a line is one step to undo. */
  #save(): void {
    window.clearTimeout(this.#timer);
    this.#timer = undefined;
    const { line } = this.state;
    if (!line) return;
    const { segments, base } = this.#under;
    const after = painted(segments, line, line.label);
    const edit = editBetween(this.#saved, after);
    if (isEmpty(edit)) return;
    this.#saved = after;
    this.#draft.edit(edit, { base });
    this.#isNoted = this.#history.note(segments, after, this.#isNoted) || this.#isNoted;
  }
}
