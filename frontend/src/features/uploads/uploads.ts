import { type DetailedError, Upload } from "tus-js-client";
import { ApiError, csrfToken } from "@/lib/api/client";
import { queryClient } from "@/lib/api/query-client";
import { Store } from "@/lib/store";
import type { Arrival } from "./arrivals";

const CHUNK_BYTES = 16 * 1024 ** 2;
const RETRY_DELAYS = [0, 1000, 3000, 5000, 10_000, 20_000, 30_000]; // milliseconds
// A browser opens six connections to a host, and the page needs some too.
const AT_ONCE = 2;

export interface Transfer {
  id: number;
  caseId: string;
  file: File;
  status: "waiting" | "sending" | "stopped";
  sent: number;
  error: string | null;
  upload: Upload;
}

function explain(error: Error): string {
  const response = (error as Partial<DetailedError>).originalResponse;
  if (!response) return "The connection was lost, or the file can no longer be read.";
  const isProblem = response.getHeader("Content-Type")?.includes("json") && response.getBody();
  return new ApiError(response.getStatus(), isProblem ? JSON.parse(response.getBody()) : undefined).message;
}

/** Files on their way to the server. They go on while the user moves between pages. */
class Uploads extends Store<{ transfers: Transfer[] }> {
  #lastId = 0;

  add(caseId: string, arrivals: Arrival[]): void {
    const isUnderWay = (file: File) =>
      this.state.transfers.some((other) => fingerprint(other.caseId, other.file) === fingerprint(caseId, file));
    const added = arrivals.filter(({ file }) => !isUnderWay(file)).map((arrival) => this.#prepare(caseId, arrival));
    this.#replace([...this.state.transfers, ...added]);
  }

  resume(id: number): void {
    this.#change(id, { status: "waiting", error: null });
  }

  cancel({ id, upload }: Transfer): void {
    // The server drops an unfinished upload by itself in time, should this request not reach it.
    upload.abort(true).catch(() => {});
    this.#remove(id);
  }

  #prepare(caseId: string, { file, part }: Arrival): Transfer {
    const id = ++this.#lastId;
    const upload = new Upload(file, {
      endpoint: "/api/v1/uploads/",
      chunkSize: CHUNK_BYTES,
      retryDelays: RETRY_DELAYS,
      metadata: { case: caseId, filename: file.name, ...(part && { part: String(part) }) },
      fingerprint: () => Promise.resolve(fingerprint(caseId, file)),
      removeFingerprintOnSuccess: true,
      onBeforeRequest: (request) => request.setHeader("X-CSRFToken", csrfToken()),
      onProgress: (sent) => this.#change(id, { sent }),
      onError: (error) => this.#change(id, { status: "stopped", error: explain(error) }),
      onSuccess: () => void this.#finish(id, caseId),
    });
    return { id, caseId, file, status: "waiting", sent: 0, error: null, upload };
  }

  /** The transfer stays on screen until its job is, so the case never looks empty in between. */
  async #finish(id: number, caseId: string): Promise<void> {
    const jobs = { queryKey: ["jobs", { case: caseId }] };
    await queryClient.cancelQueries(jobs);
    await queryClient.invalidateQueries(jobs);
    this.#remove(id);
    await queryClient.invalidateQueries({ queryKey: ["cases"] });
  }

  /** Goes on from where this file stopped, even if that was before the page was last loaded. */
  async #send({ id, upload }: Transfer): Promise<void> {
    const [earlier] = await upload.findPreviousUploads();
    if (earlier) upload.resumeFromPreviousUpload(earlier);
    if (this.state.transfers.some((transfer) => transfer.id === id)) upload.start();
  }

  #change(id: number, changes: Partial<Transfer>): void {
    this.#replace(
      this.state.transfers.map((transfer) => (transfer.id === id ? { ...transfer, ...changes } : transfer)),
    );
  }

  #remove(id: number): void {
    this.#replace(this.state.transfers.filter((transfer) => transfer.id !== id));
  }

  #replace(transfers: Transfer[]): void {
    const free = AT_ONCE - transfers.filter(({ status }) => status === "sending").length;
    const starting = transfers.filter(({ status }) => status === "waiting").slice(0, free);
    this.set({ transfers: transfers.map((one) => (starting.includes(one) ? { ...one, status: "sending" } : one)) });
    starting.forEach((transfer) => void this.#send(transfer));
  }
}

function fingerprint(caseId: string, file: File): string {
  return [caseId, file.name, file.size, file.lastModified].join("/");
}

export const uploads = new Uploads({ transfers: [] });

window.addEventListener("beforeunload", (event) => {
  if (uploads.state.transfers.some(({ status }) => status !== "stopped")) event.preventDefault();
});
