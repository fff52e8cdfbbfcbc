"""kombu's filesystem transport, made safe and quick enough to be the broker of one machine."""

import time
import uuid
from pathlib import Path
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
    Channel = Channel
    polling_interval = POLL_SECONDS

    def drain_events(self, connection: Any, timeout: float | None = None) -> None:  # type: ignore[override]
        """Returns often, since a worker acknowledges its last job, and can take the next, only between calls."""
        super().drain_events(connection, timeout=POLL_SECONDS)
