import createClient from "openapi-fetch";
import { beginTry, KEY_HEADER, type Try } from "./retry-keys";
import type { paths, Problem } from "./schema";

export class ApiError extends Error {
  /** 0 when the server could not be reached. */
  readonly status: number;
  readonly byField: NonNullable<Problem["errors"]>;

  constructor(status: number, body?: unknown) {
    // A proxy in front of the server answers with its own page instead of a problem.
    const problem = (typeof body === "object" && body !== null ? body : {}) as Partial<Problem>;
    const fallback = status ? `The server answered with error ${status}.` : "The server cannot be reached.";
    super(problem.detail ?? fallback);
    this.status = status;
    this.byField = problem.errors ?? {};
  }
}

export function csrfToken(): string {
  return /(?:^|; )csrftoken=([^;]*)/.exec(document.cookie)?.[1] ?? "";
}

export const api = createClient<paths>();

api.use({
  onRequest: ({ request }) => void request.headers.set("X-CSRFToken", csrfToken()),
  onError: ({ error }) => (error instanceof TypeError ? new ApiError(0) : undefined),
});

/** A POST to a list makes something. So does an import, and a new edit of a room's tracks. */
const CREATES = /^\/api\/v1\/(?!session\/|sign-in\/)([^/]+\/(import\/)?|.*\/room\/edits\/)$/;
const tries = new WeakMap<Request, Try>();

api.use({
  async onRequest({ request, schemaPath }) {
    if (request.method !== "POST" || !CREATES.test(schemaPath)) return;
    const isForm = request.headers.get("Content-Type")?.startsWith("multipart/");
    const thisTry = beginTry(request.url, await request.clone()[isForm ? "formData" : "text"]());
    tries.set(request, thisTry);
    request.headers.set(KEY_HEADER, thisTry.key);
  },
  onResponse: ({ request, response }) => tries.get(request)?.end(response.status),
  onError: ({ request }) => tries.get(request)?.end(0),
});

type Reply<Data> = Promise<{ data?: Data; error?: unknown; response: Response }>;

/** A reply's body, or an ApiError. */
export async function unwrap<Data>(reply: Reply<Data>): Promise<Data> {
  const { data, error, response } = await reply;
  if (!response.ok) throw new ApiError(response.status, error);
  return data as Data;
}

/** The options of a request about one object. */
export function byId(id: string) {
  return { params: { path: { id } } };
}

interface Listing<Row> {
  results: Row[];
  next: string | null;
}

export interface Paging {
  limit: number;
  offset: number;
}

/** Every row of a list that is short enough to hold, however many pages it has. */
export async function allRows<Row>(fetchPage: (paging: Paging) => Reply<Listing<Row>>): Promise<Row[]> {
  const rows: Row[] = [];
  for (;;) {
    const { results, next } = await unwrap(fetchPage({ limit: 500, offset: rows.length }));
    rows.push(...results);
    if (!next) return rows;
  }
}
