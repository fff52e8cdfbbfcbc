"""The log: a JSON object a line, made only of what cannot hold a patient's data.

Any text may be a title, a file's name or a cell, and an exception's message often quotes one. So a line has a
message's template with only its ids and numbers filled in, and of an exception only the type and the stack.
"""

import logging
import traceback
from collections.abc import Iterator, Mapping
from contextlib import suppress
from contextvars import ContextVar
from datetime import UTC, datetime
from enum import Enum
from numbers import Number
from typing import Any
from uuid import UUID

from pythonjsonlogger.json import JsonFormatter

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)
job_id: ContextVar[str | None] = ContextVar("job_id", default=None)

OWN_PACKAGES = ("maneuvra", "apps", "ml")
OWN_FIELDS = ("method", "route", "ids", "status", "seconds", "member", "client", "kind", "outcome", "queued_job_id")
WITHHELD = "<withheld>"


class PrivateFormatter(JsonFormatter):
    def format(self, record: logging.LogRecord) -> str:
        is_own = record.name.partition(".")[0] in OWN_PACKAGES
        line = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname,
            "logger": record.name,
            "source": f"{record.filename}:{record.lineno}",
            "process": record.process,
            # A library's message that has no arguments may have been put together from anything.
            "message": _fill_template(record) if is_own or record.args else WITHHELD,
            "request_id": request_id.get(),
            "job_id": job_id.get(),
            "exceptions": [_describe(error) for error in _causes(record)] or None,
            **{name: getattr(record, name, None) for name in OWN_FIELDS if is_own},
        }
        return self.serialize_log_record({name: value for name, value in line.items() if value is not None})


def _fill_template(record: logging.LogRecord) -> str:
    if not isinstance(record.msg, str):
        return WITHHELD
    with suppress(TypeError, ValueError, KeyError):
        if isinstance(record.args, Mapping):
            return record.msg % {name: _harmless(value) for name, value in record.args.items()}
        return record.msg % tuple(_harmless(value) for value in record.args or ())
    return record.msg


def _harmless(value: object) -> object:
    if isinstance(value, BaseException):
        return type(value).__name__
    return value if isinstance(value, Number | UUID | Enum) else WITHHELD


def _causes(record: logging.LogRecord) -> Iterator[BaseException]:
    error = record.exc_info[1] if record.exc_info else None
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def _describe(error: BaseException) -> dict[str, Any]:
    frames = traceback.walk_tb(error.__traceback__)
    return {
        "type": f"{type(error).__module__}.{type(error).__qualname__}",
        **{code: value for code in ("errno", "sqlstate") if (value := getattr(error, code, None))},
        "stack": [f"{frame.f_code.co_filename}:{line} in {frame.f_code.co_name}" for frame, line in frames],
    }
