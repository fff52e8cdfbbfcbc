/** One file's way to the server by tus. It is loaded with the first upload. */
import { type DetailedError, Upload } from "tus-js-client";
import { ApiError, csrfToken } from "@/lib/api/client";
import { KEY_HEADER, newKey } from "@/lib/api/retry-keys";
import { type Arrival, fingerprint, isDicom } from "./arrivals";

const MEBIBYTE = 1024 ** 2;
// Milliseconds. They outlast a quarter of an hour without the server, and start anew with each chunk that arrives.
const RETRY_DELAYS = [0, 1000, 3000, 5000, 10_000, 20_000, ...Array<number>(30).fill(30_000)];

function explain(error: Error): Error {
  const response = (error as Partial<DetailedError>).originalResponse;
  if (!response) return new Error("The connection was lost, or the file can no longer be read.");
  const isProblem = response.getHeader("Content-Type")?.includes("json") && response.getBody();
  return new ApiError(response.getStatus(), isProblem ? JSON.parse(response.getBody()) : undefined);
}

interface Watch {
  onProgress: (sent: number) => void;
  /** Abandons the upload, on the server too. */
  signal: AbortSignal;
}

/** Goes on from where this file stopped, even if that was before the page was last loaded. */
export async function send(caseId: string, arrival: Arrival, { onProgress, signal }: Watch): Promise<void> {
  const { file, part, fields } = arrival;
  const kind = !fields && (await isDicom(file)) && { kind: "video" };
  const upload = new Upload(file, {
    endpoint: "/api/v1/uploads/",
    // Each chunk waits for the server's disk, so a large file goes in large ones.
    chunkSize: Math.min(Math.max(Math.ceil(file.size / 8), 16 * MEBIBYTE), 128 * MEBIBYTE),
    headers: { [KEY_HEADER]: newKey() },
    retryDelays: RETRY_DELAYS,
    metadata: { case: caseId, filename: file.name, ...kind, ...fields, ...(part && { part: String(part) }) },
    fingerprint: () => Promise.resolve(fingerprint(caseId, file, fields)),
    removeFingerprintOnSuccess: true,
    onBeforeRequest: (request) => request.setHeader("X-CSRFToken", csrfToken()),
    onProgress,
  });
  const [earlier] = await upload.findPreviousUploads();
  if (earlier) upload.resumeFromPreviousUpload(earlier);
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    upload.options.onSuccess = () => resolve();
    upload.options.onError = (error) => reject(explain(error));
    signal.addEventListener("abort", () => void upload.abort(true).then(resolve, reject));
    upload.start();
  });
}
