"""Prometheus metrics. They are read from the database, so every web process gives the same."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate

from django.conf import settings
from django.db.models import Count, Min
from django.utils import timezone
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector

from apps.jobs.models import Job, Queue, Status
from apps.monitoring.models import SCHEDULER, STARTING, Heartbeat, Tally
from apps.monitoring.tallies import BOUNDS


class SiteMetrics(Collector):
    def collect(self) -> Iterator[Metric]:
        yield from _queues()
        yield from _processes()
        yield from _runs()


def _by_queue(name: str, meaning: str, values: dict[str, float]) -> Metric:
    gauge = GaugeMetricFamily(f"maneuvra_{name}", meaning, labels=["queue"])
    for queue in Queue.values:
        gauge.add_metric([queue], values.get(queue, 0))
    return gauge


def _queues() -> Iterator[Metric]:
    jobs = Job.objects.order_by().values_list("queue")
    waiting = jobs.filter(status=Status.QUEUED).annotate(Count("status"), Min("queued_at"))
    yield _by_queue("jobs_queued", "Jobs that wait for a worker.", {queue: count for queue, count, _ in waiting})
    ages = {queue: (timezone.now() - oldest).total_seconds() for queue, _, oldest in waiting}
    yield _by_queue("oldest_queued_job_seconds", "How long the first in the queue has waited.", ages)
    for status, meaning in ((Status.RUNNING, "Jobs under way."), (Status.FAILED, "Jobs whose last run failed.")):
        yield _by_queue(f"jobs_{status}", meaning, dict(jobs.filter(status=status).annotate(Count("status"))))


def _processes() -> Iterator[Metric]:
    beats = Heartbeat.objects.filter(until__gt=timezone.now()).exclude(process=STARTING)
    alive = Counter(beats.values_list("duty", flat=True))
    yield _by_queue("workers_alive", "Workers that take from the queue.", dict(alive))
    yield GaugeMetricFamily("maneuvra_schedulers_alive", "Processes that sweep for lost jobs.", alive[SCHEDULER])


def _runs() -> Iterator[Metric]:
    # A counter that first appears at 1 shows no increase, so the first failure would raise no alert.
    ended = Counter({(kind, end.value): 0 for kind in settings.JOB_KINDS for end in (Status.SUCCEEDED, Status.FAILED)})
    buckets: dict[str, list[int]] = defaultdict(lambda: [0] * (len(BOUNDS) + 1))
    seconds: dict[str, float] = defaultdict(float)
    for tally in Tally.objects.all():
        ended[tally.kind, tally.outcome] += tally.runs
        buckets[tally.kind][tally.bucket] += tally.runs
        seconds[tally.kind] += tally.seconds

    runs = CounterMetricFamily("maneuvra_job_runs", "Runs of jobs, by how they ended.", labels=["kind", "outcome"])
    for labels, count in sorted(ended.items()):
        runs.add_metric(labels, count)
    yield runs
    times = HistogramMetricFamily("maneuvra_job_seconds", "How long runs of jobs took.", labels=["kind"])
    bounds = [*(str(float(bound)) for bound in BOUNDS), "+Inf"]
    for kind, counts in sorted(buckets.items()):
        times.add_metric([kind], list(zip(bounds, accumulate(counts), strict=True)), seconds[kind])
    yield times
