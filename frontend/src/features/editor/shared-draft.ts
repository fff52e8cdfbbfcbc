import { ApiError } from "@/lib/api/client";
import type { Collision, DraftNews } from "@/lib/api/schema";
import { Store } from "@/lib/store";
import { applyEdit, type Edit, type Segment } from "./edits";
import { BATCH, nextId, Outbox, type Unsent } from "./outbox";

const SAVE_DELAY = 300; // milliseconds
const POLL_INTERVAL = 2000; // milliseconds

interface DraftState {
  /** The server's, with the unsent edits on top. */
  segments: Segment[];
  revision: number;
  unsent: Unsent[];
  /** Whether the unsent edits would outlive this page. */
  isKept: boolean;
  /** Why the last exchange with the server failed. */
  trouble: ApiError | null;
  /** Why the server refused an edit for good. */
  refusal: string | null;
  approved: boolean;
  collisions: Collision[];
  others: string[];
  /** Counts the times that all segments were replaced, as when footage moves or labels are merged. */
  sweeps: number;
}

/** The browser's copy of a draft. Edits show at once, and are sent until the server has them. */
export class SharedDraft extends Store<DraftState> {
  readonly id: string;
  readonly #outbox: Outbox;
  #saved: Segment[] | null = null;
  #exchanges: Promise<unknown> = Promise.resolve();
  #timer: number | undefined;

  constructor(id: string, member: string, outbox = new Outbox(member, id)) {
    super({
      segments: [],
      revision: 0,
      unsent: outbox.read(),
      isKept: true,
      trouble: null,
      refusal: null,
      approved: false,
      collisions: [],
      others: [],
      sweeps: 0,
    });
    this.id = id;
    this.#outbox = outbox;
  }

  /** `base` is the revision that the edit was made on, and `settles` the collisions that it decides. */
  edit(edit: Edit, { base = this.state.revision, settles = [] as string[] } = {}): void {
    const unsent = { ...edit, id: nextId(), base, settles };
    this.set({
      segments: applyEdit(this.state.segments, edit),
      unsent: [...this.state.unsent, unsent],
      isKept: this.#outbox.keep(unsent) && this.state.isKept,
      approved: false,
      collisions: this.state.collisions.filter(({ id }) => !settles.includes(id)),
    });
    this.#timer ??= window.setTimeout(() => void this.#syncQuietly(), SAVE_DELAY);
  }

  forgetRefusal(): void {
    this.set({ refusal: null });
  }

  /** Sends all edits and fetches the others'. One exchange runs at a time. */
  sync(): Promise<void> {
    const exchange = this.#exchanges.then(() => this.#exchange());
    this.#exchanges = exchange.catch(() => undefined);
    return exchange;
  }

  /** Keeps in step with the server until the function that it returns is called. */
  follow(): () => void {
    let isBusy = false;
    const poll = () => {
      if (isBusy || (document.hidden && this.state.unsent.length === 0)) return;
      isBusy = true;
      void this.#syncQuietly().then(() => (isBusy = false));
    };
    const warn = (event: Event) => !this.state.isKept && event.preventDefault();
    const timer = window.setInterval(poll, POLL_INTERVAL);
    const listening = new AbortController();
    window.addEventListener("online", poll, listening);
    window.addEventListener("beforeunload", warn, listening);
    return () => {
      window.clearInterval(timer);
      listening.abort();
    };
  }

  #syncQuietly(): Promise<void> {
    window.clearTimeout(this.#timer);
    this.#timer = undefined;
    return this.sync().catch(() => undefined); // it shows as `trouble`
  }

  async #exchange(): Promise<void> {
    let size = BATCH;
    for (;;) {
      const batch = this.state.unsent.slice(0, size);
      try {
        this.#receive(await this.#outbox.send(batch, this.#saved ? this.state.revision : undefined), batch.length);
        if (this.state.unsent.length === 0) return;
      } catch (error) {
        const trouble = error instanceof ApiError ? error : new ApiError(0);
        if (batch.length === 0 || ![400, 413].includes(trouble.status)) {
          this.set({ trouble });
          throw trouble;
        }
        // One edit that can never be saved must not hold up the others.
        if (batch.length === 1) this.#drop(batch, trouble.message);
        size = 1;
      }
    }
  }

  #drop(edits: Unsent[], refusal: string): void {
    this.#outbox.forget(edits);
    const unsent = this.state.unsent.slice(edits.length);
    this.set({ unsent, refusal, segments: unsent.reduce(applyEdit, this.#saved ?? []) });
  }

  #receive(news: DraftNews, sent: number): void {
    const { revision, whole, others } = news;
    const isNew = whole || sent > 0 || revision !== this.state.revision;
    if (isNew) this.#saved = whole ? news.segments : updated(this.#saved!, news);
    const unsent = this.state.unsent.slice(sent);
    const settled = unsent.flatMap(({ settles }) => settles);
    this.set({
      segments: isNew ? unsent.reduce(applyEdit, this.#saved!) : this.state.segments,
      revision,
      unsent,
      isKept: this.state.isKept || unsent.length === 0,
      trouble: null,
      approved: news.approved && unsent.length === 0,
      collisions: news.collisions.filter(({ id }) => !settled.includes(id)),
      others,
      sweeps: this.state.sweeps + Number(whole),
    });
  }
}

function updated(segments: Segment[], news: DraftNews): Segment[] {
  const removed = new Set(news.removed);
  return segments
    .filter(({ start }) => !removed.has(start))
    .concat(news.segments)
    .sort((a, b) => a.start - b.start);
}
