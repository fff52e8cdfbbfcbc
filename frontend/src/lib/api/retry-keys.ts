/** Idempotency keys, so that pressing a button again after a lost answer makes no twin. */

export const KEY_HEADER = "Idempotency-Key";

/** No answer, or one that says nothing of the try before: signed out, or too many requests. */
const UNDECIDED = [0, 401, 429];

/** By what was asked, the keys of requests that may or may not have been carried out. */
const unanswered = new Map<string, string>();

/** `crypto.randomUUID` is missing on a page that came by plain http. */
export function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

export interface Try {
  key: string;
  /** Takes the answer's status, or 0 if none came. */
  end: (status: number) => void;
}

/** Two equal requests at once are meant as two. Only one that follows a lost answer is a retry. */
export function beginTry(path: string, body: string | FormData): Try {
  const fields = typeof body === "string" ? body : [...body].map(([name, value]) => [name, describe(value)]);
  const asked = JSON.stringify([path, fields]);
  const key = unanswered.get(asked) ?? newKey();
  unanswered.delete(asked);
  return {
    key,
    end(status) {
      if (status >= 500 || UNDECIDED.includes(status)) unanswered.set(asked, key);
    },
  };
}

function describe(value: FormDataEntryValue) {
  return typeof value === "string" ? value : [value.name, value.size];
}
