"""One drill: every upload begins, each fault strikes while a share of them goes on, and then all is checked."""

import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from random import Random

from benchmarks.drills.checking import check
from benchmarks.drills.parcels import Parcel, make_parcels
from benchmarks.drills.sending import Senders
from benchmarks.drills.stages import Stage, within
from benchmarks.figures import Figure
from tests.samples import SUTURING_TRACKS

STEP_SECONDS = 600  # only ends a hang


def run_drill(stage: Stage, uploads: int, seed: int) -> Iterator[Figure]:
    random = Random(seed)
    samples, parcels = make_parcels(uploads, random)
    procedure = stage.api.create("procedures/", name="Simulated suturing", tracks=SUTURING_TRACKS)
    person = stage.api.create("people/", name="Simulated trainee 1")
    senders = Senders(stage.api, {"procedure": procedure["id"], "participants": [person["id"]]})
    faults = random.sample(list(stage.faults.items()), len(stage.faults))
    gates = [threading.Event() for _ in faults]
    paused: list[Parcel] = []

    def send(parcel: Parcel, gate: threading.Event) -> None:
        def pause() -> None:
            paused.append(parcel)
            gate.wait()

        senders.send(parcel, pause)

    with ThreadPoolExecutor(uploads) as pool:
        try:
            _finish([pool.submit(senders.send, sample) for sample in samples])
            _settle(stage)
            began = time.monotonic()
            waves: list[list[Future[None]]] = [[] for _ in faults]
            for index, parcel in enumerate(parcels):
                wave = index * len(faults) // uploads
                waves[wave].append(pool.submit(send, parcel, gates[wave]))
            within(STEP_SECONDS, lambda: len(paused) == uploads)
            for (name, fault), gate, sending in zip(faults, gates, waves, strict=True):
                gate.set()
                for what, count in fault(senders).items():
                    yield Figure(f"{name}: {what} hit", count, "", 1)
                _finish(sending)  # so that no refusal is put down to the next fault
        finally:
            senders.stop.set()
            for gate in gates:
                gate.set()
    _settle(stage)
    yield Figure("until the last job ended", time.monotonic() - began, "s")
    yield Figure("uploads acknowledged", sum(bool(parcel.recording) for parcel in parcels), "", uploads)
    for name, offences in check(stage, senders, samples, parcels):
        for offence in offences[:5]:
            print(f"{name}: {offence}", file=sys.stderr)
        yield Figure(name, len(offences), "", 0, True)


def _finish(sending: list[Future[None]]) -> None:
    for done in wait(sending, STEP_SECONDS).done:
        done.result()


def _settle(stage: Stage) -> None:
    within(STEP_SECONDS, lambda: not stage.count_jobs("status IN ('queued', 'running')"), pause=0.5)
