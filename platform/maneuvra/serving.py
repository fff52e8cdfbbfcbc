"""`maneuvra serve`: a whole site on one machine."""

import logging
import socket
from collections.abc import Callable
from http.client import HTTPConnection

from django.conf import settings

from apps.accounts.models import Member, Organization
from apps.analyses.models import ModelVersion
from apps.monitoring.heartbeats import expect_worker
from apps.recordings.models import Kind
from maneuvra import logins
from maneuvra.folders import FRONTEND
from maneuvra.processes import HOST, QUEUES, WORKERS, Supervisor, web_server_on
from maneuvra.required import require_identity
from maneuvra.scheduling import repeat, send_tick, stop_on_signals
from ml.errors import BadInputError

logger = logging.getLogger(__name__)


def serve(listener: socket.socket, *, with_demo: bool) -> None:
    if not (FRONTEND / "index.html").exists():
        raise BadInputError("The frontend is not built. Start with ./run, which builds it.")
    require_identity()
    stop_on_signals()
    port = listener.getsockname()[1]
    with Supervisor(settings.DATA_FOLDER / "server.log") as supervisor:

        def tend() -> None:
            supervisor.restart_stopped()
            supervisor.trim_log()
            send_tick()

        try:
            if with_demo and not Member.objects.filter(organization__simulated=True).exists():
                for program in WORKERS:
                    supervisor.start(program)
                from maneuvra import demo  # only now: its renderer is slow to import

                demo.build(tend)
            expect_worker(QUEUES)
            logins.ensure_owner(always=with_demo)
            supervisor.start(web_server_on(listener))
            _await_web_server(supervisor, port)
            _announce(port)
            for program in WORKERS:  # last, because importing torch would slow the web server's start
                supervisor.start(program)
            if with_demo:
                _build_video_demo(tend)
            repeat(tend)
        except KeyboardInterrupt:
            print("\nStopping.", flush=True)


def _build_video_demo(meanwhile: Callable[[], None]) -> None:
    """Its model is made last, and so marks it as built. The site runs on, whatever becomes of it."""
    if ModelVersion.objects.filter(source=Kind.VIDEO, track__procedure__organization__simulated=True).exists():
        return
    print(
        "\nThe demo's cases with video alone follow in about two minutes. The site can be used meanwhile.", flush=True
    )
    try:
        from maneuvra import demo_video

        demo_video.build(Organization.objects.get(simulated=True), meanwhile)
    except BadInputError as error:
        print(f"The video demo is unfinished, and the next start tries again. {error}", flush=True)
    except Exception:
        logger.exception("The video demo is unfinished, and the next start tries again.")
    else:
        print(f'The video demo is ready: see the cases of "{demo_video.PROCEDURE}".', flush=True)


def _await_web_server(supervisor: Supervisor, port: int) -> None:
    while not supervisor.stopped():
        probe = HTTPConnection(HOST, port, timeout=2)
        try:
            probe.request("GET", "/healthz")
            probe.getresponse()
        except TimeoutError:
            continue
        finally:
            probe.close()
        return
    raise BadInputError(f"The server could not start. {settings.DATA_FOLDER / 'server.log'} says why.")


def _announce(port: int) -> None:
    own = f"http://{HOST}:{port}/"
    place = f"{settings.SITE_URL}/, for a proxy that passes on to {own}" if settings.SITE_URL else own
    lines = [f"\nManeuvra is running at {place}", *logins.describe_generated()]
    print("\n".join([*lines, f"\nIts data is in {settings.DATA_FOLDER}. Ctrl-C stops it."]), flush=True)
