import type { Collision } from "@/lib/api/schema";
import { firstEndingAfter } from "@/lib/search";
import { Store } from "@/lib/store";
import { type Controls, now } from "./controls";
import { type Edit, editBetween, isEmpty, type Segment, segmentAt, type Span } from "./edits";
import { History } from "./history";
import {
  gapsOf,
  mergedWithNext,
  nextLeastCertain,
  painted,
  reclaimed,
  type Side,
  splitAt,
  withEdgeMoved,
} from "./operations";
import { Pen } from "./pen";
import type { SharedDraft } from "./shared-draft";

interface EditorState {
  /** The draft's, or what they would be if the edge that is being dragged were dropped. */
  segments: Segment[];
  selected: Segment | null;
}

const middle = ({ start, end }: Span) => (start + end) / 2;

/** The editor's commands. They act on the selected segment, or else on the one at the playhead. */
export class Editor extends Store<EditorState> {
  readonly draft: SharedDraft;
  readonly controls: Controls;
  readonly history: History;
  readonly pen: Pen;
  #isDragging = false;
  #lastDoubt: Segment | null = null;

  constructor(draft: SharedDraft, controls: Controls) {
    super({ segments: draft.state.segments, selected: null });
    this.draft = draft;
    this.controls = controls;
    this.history = new History(draft);
    this.pen = new Pen(draft, this.history, controls.playhead);
  }

  /** Follows the draft and the playhead until the function that it returns is called. */
  follow(): () => void {
    const { playhead } = this.controls;
    let { sweeps } = this.draft.state;
    const onDraft = () => {
      if (this.draft.state.sweeps !== sweeps) {
        sweeps = this.draft.state.sweeps;
        this.reset();
      }
      if (!this.#isDragging && this.draft.state.segments !== this.state.segments) this.#show(this.draft.state.segments);
    };
    const onPlayhead = () => {
      if (this.state.selected && playhead.state.playing && !playhead.state.looping) this.select(null);
    };
    const stops = [
      this.pen.follow(),
      this.draft.follow(),
      this.draft.subscribe(onDraft),
      playhead.subscribe(onPlayhead),
    ];
    return () => stops.forEach((stop) => stop());
  }

  get target(): Segment | null {
    return this.state.selected ?? segmentAt(this.state.segments, now(this.controls.playhead));
  }

  /** Whether a label would replace the selected segment's, instead of starting at the playhead. */
  get relabels(): boolean {
    const { selected } = this.state;
    const time = now(this.controls.playhead);
    return selected !== null && selected.start <= time + 1e-6 && time <= selected.end;
  }

  select(segment: Segment | null): void {
    const { playhead } = this.controls;
    this.set({ selected: segment });
    if (playhead.state.looping) playhead.setMoment(segment);
  }

  /** Null is "no activity". */
  label(label: string | null): void {
    if (this.relabels) {
      this.#change((segments, target) => painted(segments, target, label));
    } else {
      this.select(null);
      this.pen.putDown(label);
    }
  }

  stop(): void {
    this.pen.lift();
    this.select(null);
  }

  /** For when the segments are replaced, so that the steps to undo no longer fit them. */
  reset(): void {
    this.stop();
    this.history.clear();
  }

  split(): void {
    this.pen.lift();
    const time = now(this.controls.playhead);
    this.#save(this.state.segments, splitAt(this.state.segments, time));
    if (!this.controls.playhead.state.playing) this.select(segmentAt(this.state.segments, time));
  }

  merge(): void {
    this.#change(mergedWithNext);
  }

  remove(): void {
    this.#change((segments, target) => painted(segments, target, null));
  }

  /** Vouches for a model's segment, and goes on to the next. */
  confirm(): void {
    if (typeof this.target?.confidence !== "number") return;
    this.#change((segments, target) => painted(segments, target, target.label));
    this.visitLeastCertain();
  }

  /** In a gap with nothing selected, it is the nearest such edge that comes to the playhead. */
  moveEdgeHere(side: Side): void {
    this.pen.lift();
    const { segments } = this.state;
    const time = now(this.controls.playhead);
    const index = this.target
      ? segments.indexOf(this.target)
      : firstEndingAfter(segments, time) - Number(side === "end");
    if (!segments[index]) return;
    const drag = this.dragEdge(index, side);
    drag.move(time);
    drag.drop();
  }

  dragEdge(index: number, side: Side) {
    const { segments } = this.state;
    const base = this.draft.state.revision;
    const limits = { start: 0, end: this.controls.playhead.state.duration ?? 0 };
    this.#isDragging = true;
    const end = (after: Segment[]) => {
      this.#isDragging = false;
      this.#save(segments, after, { base });
      this.#show(this.draft.state.segments);
    };
    return {
      /** Gives the time that the edge could go to. */
      move: (time: number): number => {
        const moved = withEdgeMoved(segments, index, side, time, limits);
        this.set({ segments: moved });
        this.select(moved[index]!);
        return moved[index]![side];
      },
      drop: () => end(this.state.segments),
      cancel: () => end(segments),
    };
  }

  undo(): void {
    this.pen.lift();
    this.#reveal(this.history.undo());
  }

  redo(): void {
    this.pen.lift();
    this.#reveal(this.history.redo());
  }

  toggleLoop(): void {
    const { playhead } = this.controls;
    this.pen.lift();
    if (playhead.state.looping) playhead.setMoment(null);
    else if (this.target) this.#loop(this.target);
  }

  step(direction: 1 | -1): void {
    const { playhead } = this.controls;
    this.pen.lift();
    const { segments } = this.state;
    const time = now(playhead) + 1e-6;
    const index = firstEndingAfter(segments, time);
    const next = segments[index + (direction < 0 || segmentAt(segments, time) ? direction : 0)];
    if (!next) return;
    if (playhead.state.looping) return this.#loop(next);
    playhead.seek(next.start);
    if (!playhead.state.playing) this.select(next);
  }

  visitLeastCertain(): void {
    this.pen.lift();
    this.#lastDoubt = nextLeastCertain(this.state.segments, this.#lastDoubt);
    if (!this.#lastDoubt) return;
    this.frame(this.#lastDoubt);
    this.#loop(this.#lastDoubt);
  }

  visitNextGap(): void {
    const { playhead } = this.controls;
    this.stop();
    const gaps = gapsOf(this.state.segments, playhead.state.duration ?? 0);
    const gap = gaps.find(({ start }) => start > playhead.state.time) ?? gaps[0];
    if (gap) playhead.seek(gap.start);
  }

  /** Shows a stretch with its surroundings. */
  frame({ start, end }: Span): void {
    const margin = Math.max(end - start, 5) * 2;
    this.controls.viewport.show({ start: start - margin, end: end + margin });
  }

  settle(collisions: Collision[], winner: "mine" | "theirs"): void {
    this.pen.lift();
    const { segments } = this.state;
    const wanted = winner === "mine" ? collisions : [];
    const after = wanted.reduce((result, one) => reclaimed(result, one, one.label), segments);
    this.#save(segments, after, { settles: collisions.map(({ id }) => id) });
  }

  #loop(segment: Segment): void {
    this.controls.playhead.loop(segment);
    this.select(segment);
  }

  #change(operation: (segments: Segment[], target: Segment) => Segment[]): void {
    this.pen.lift();
    const { target } = this;
    if (target) this.#save(this.state.segments, operation(this.state.segments, target));
  }

  #save(before: Segment[], after: Segment[], options: { base?: number; settles?: string[] } = {}): void {
    const edit = editBetween(before, after);
    if (!isEmpty(edit) || options.settles) this.draft.edit(edit, options);
    this.history.note(before, after);
  }

  #show(segments: Segment[]): void {
    const { selected } = this.state;
    this.set({ segments });
    if (selected) this.select(segmentAt(segments, middle(selected)));
  }

  /** What is undone out of sight would seem not to be. */
  #reveal(edit: Edit | undefined): void {
    const { viewport, playhead } = this.controls;
    const time = edit?.strokes[0]?.start ?? edit?.splits[0] ?? edit?.joins[0];
    if (time === undefined || playhead.state.playing) return;
    if (time < viewport.state.start || time > viewport.state.end) playhead.seek(time);
  }
}
