/** Edits wait in the browser's storage until the server has them. Each has a key of its own, so tabs never clash. */
import { api, byId, unwrap } from "@/lib/api/client";
import type { EditRequest } from "@/lib/api/schema";

export type Unsent = Required<EditRequest>;

export const BATCH = 100; // edits in one request
const PATIENCE = 30_000; // milliseconds

let lastStamp = 0;

/** A UUID that sorts after the ones made before it. `randomUUID` needs HTTPS, which a site may lack. */
export function nextId(): string {
  lastStamp = Math.max(Date.now(), lastStamp + 1);
  const random = [...crypto.getRandomValues(new Uint8Array(10))].map((byte) => byte.toString(16).padStart(2, "0"));
  return lastStamp.toString(16).padStart(12, "0") + random.join("");
}

function storedKeys(prefix: string): string[] {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(prefix))
    .sort();
}

/** One member's unsent edits of one draft. */
export class Outbox {
  readonly #member: string;
  readonly #draft: string;
  readonly #prefix: string;

  constructor(member: string, draft: string) {
    this.#member = member;
    this.#draft = draft;
    this.#prefix = `unsent/${member}/${draft}/`;
  }

  static allOf(member: string): Outbox[] {
    const drafts = new Set(storedKeys(`unsent/${member}/`).map((key) => key.split("/")[2]!));
    return [...drafts].map((draft) => new Outbox(member, draft));
  }

  read(): Unsent[] {
    return storedKeys(this.#prefix).flatMap((key) => (JSON.parse(localStorage.getItem(key)!) as Unsent | null) ?? []);
  }

  /** False if the browser's storage is full. */
  keep(edit: Unsent): boolean {
    try {
      localStorage.setItem(this.#prefix + edit.id, JSON.stringify(edit));
      return true;
    } catch {
      return false;
    }
  }

  forget(edits: Unsent[]): void {
    edits.forEach(({ id }) => localStorage.removeItem(this.#prefix + id));
  }

  /** Gives the news since a revision. The server refuses the edits if another login has taken over the browser. */
  async send(edits: Unsent[], since: number | undefined) {
    const signal = AbortSignal.timeout(PATIENCE);
    if (edits.length === 0) {
      const params = { path: { id: this.#draft }, query: { since } };
      return unwrap(api.GET("/api/v1/drafts/{id}/segments/", { params, signal }));
    }
    const body = { author: this.#member, since, edits };
    const news = await unwrap(api.POST("/api/v1/drafts/{id}/edits/", { ...byId(this.#draft), body, signal }));
    this.forget(edits);
    return news;
  }
}
