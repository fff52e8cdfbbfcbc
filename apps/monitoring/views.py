from dataclasses import dataclass

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.accounts.access import member_of
from apps.core.results import described, result_response
from apps.jobs.models import Job, Queue
from apps.monitoring.heartbeats import served_queues


@dataclass(frozen=True)
class QueueState:
    name: str
    has_work: bool
    has_worker: bool


@dataclass(frozen=True)
class Queues:
    queues: list[QueueState]


class QueuesView(APIView):
    @extend_schema(responses=described(Queues))
    def get(self, request: Request) -> Response:
        """Whether each queue has unfinished jobs that you may see, and a worker that is alive or starting."""
        active, served = Job.objects.visible_to(member_of(request)).active(), served_queues()
        states = [QueueState(name, active.filter(queue=name).exists(), name in served) for name in Queue.values]
        return result_response(Queues(states))
