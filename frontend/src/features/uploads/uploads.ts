import { noteActivity } from "@/lib/activity";
import { queryClient } from "@/lib/api/query-client";
import { Store } from "@/lib/store";
import { type Arrival, fingerprint } from "./arrivals";

// A browser opens six connections to a host, and the page needs some too.
const AT_ONCE = 2;

export interface Transfer extends Arrival {
  id: string;
  caseId: string;
  status: "waiting" | "sending" | "stopped";
  sent: number;
  error: string | null;
  cancelling: AbortController;
}

/** Files on their way to the server. They go on while the user moves between pages. */
class Uploads extends Store<{ transfers: Transfer[] }> {
  add(caseId: string, arrivals: Arrival[]): void {
    for (const arrival of arrivals) {
      const id = fingerprint(caseId, arrival.file, arrival.fields);
      const known = this.state.transfers.find((transfer) => transfer.id === id);
      const fresh = { id, caseId, status: "waiting", sent: 0, error: null, cancelling: new AbortController() } as const;
      if (!known) this.#replace([...this.state.transfers, { ...arrival, ...fresh }]);
      else if (known.status === "stopped") this.#change(id, { file: arrival.file, status: "waiting", error: null });
    }
  }

  resume({ id }: Transfer): void {
    this.#change(id, { status: "waiting", error: null });
  }

  cancel({ id, cancelling }: Transfer): void {
    cancelling.abort();
    this.#remove(id);
  }

  async #send(transfer: Transfer): Promise<void> {
    const { id, caseId } = transfer;
    const { signal } = transfer.cancelling;
    try {
      const { send } = await import("./sending");
      const onProgress = (sent: number) => {
        noteActivity();
        this.#change(id, { sent });
      };
      await send(caseId, transfer, { signal, onProgress });
    } catch (error) {
      if (!signal.aborted) this.#change(id, { status: "stopped", error: (error as Error).message });
      return;
    }
    // The transfer stays on screen until its job is, so the case never looks empty in between.
    const jobs = { queryKey: ["jobs", { case: caseId }] };
    await queryClient.cancelQueries(jobs);
    await queryClient.invalidateQueries(jobs);
    if (!signal.aborted) this.#remove(id);
    await queryClient.invalidateQueries({ queryKey: ["cases"] });
  }

  #change(id: string, changes: Partial<Transfer>): void {
    this.#replace(
      this.state.transfers.map((transfer) => (transfer.id === id ? { ...transfer, ...changes } : transfer)),
    );
  }

  #remove(id: string): void {
    this.#replace(this.state.transfers.filter((transfer) => transfer.id !== id));
  }

  #replace(transfers: Transfer[]): void {
    const free = AT_ONCE - transfers.filter(({ status }) => status === "sending").length;
    const starting = transfers.filter(({ status }) => status === "waiting").slice(0, free);
    this.set({ transfers: transfers.map((one) => (starting.includes(one) ? { ...one, status: "sending" } : one)) });
    starting.forEach((transfer) => void this.#send(transfer));
  }
}

export const uploads = new Uploads({ transfers: [] });

window.addEventListener("beforeunload", (event) => {
  if (uploads.state.transfers.some(({ status }) => status !== "stopped")) event.preventDefault();
});
