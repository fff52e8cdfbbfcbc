"""kombu's filesystem transport, made safe and quick enough to be the broker of one machine."""

import time
import uuid
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem
from kombu.utils.json import dumps

POLL_SECONDS = 0.05


class Channel(filesystem.Channel):
    def _put(self, queue: str, payload: Any, **kwargs: Any) -> None:  # type: ignore[override]
        """Writes, then renames: a worker that read a half-written message would exit."""
        draft = Path(self.data_folder_out, f"{time.time_ns()}_{uuid.uuid4()}.{queue}.msg")
        draft.write_text(dumps(payload))
        draft.rename(Path(self.data_folder_in, draft.name))


class Transport(filesystem.Transport):
    """It polls from the worker's event loop, and so gets the pool that Redis gets, with a pipe for each child.

    In Celery's other pool an idle child holds a lock that all share, and if it is killed no job ever runs again.
    """

    Channel = Channel
    implements = filesystem.Transport.implements.extend(asynchronous=True)

    def register_with_event_loop(self, connection: Any, loop: Any) -> None:
        loop.call_repeatedly(POLL_SECONDS, self._deliver_waiting)

    def _deliver_waiting(self) -> None:
        with suppress(Empty):  # also when the worker has no room
            while True:
                self.cycle.get(self._deliver)  # type: ignore[union-attr]
