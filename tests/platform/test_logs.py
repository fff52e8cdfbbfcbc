import json
import logging
import sys
import uuid

import pytest

from maneuvra import logs

PRIVATE = "Jane Doe"


def line_of(logger, message, *arguments, error=None, **extra):
    record = logging.getLogger(logger).makeRecord(
        logger, logging.ERROR, "a.py", 7, message, arguments, error, extra=extra
    )
    return logs.PrivateFormatter().format(record)


def test_a_message_keeps_its_ids_and_numbers_and_no_text():
    job = uuid.uuid4()
    line = json.loads(line_of("apps.jobs", "Job %s failed %d times on %s.", job, 3, PRIVATE))
    assert line["message"] == f"Job {job} failed 3 times on <withheld>."
    assert (line["level"], line["logger"], line["source"]) == ("ERROR", "apps.jobs", "a.py:7")


@pytest.mark.parametrize(
    ("message", "arguments"),
    [
        (f"Cannot read {PRIVATE}.csv", ()),
        ("Not Found: %s", (f"/{PRIVATE}",)),
        ("Task %(name)s raised %(error)r", ({"name": PRIVATE, "error": KeyError(PRIVATE)},)),
        ("%d rows", ([PRIVATE],)),
        (ValueError(PRIVATE), ()),
    ],
)
def test_a_librarys_text_is_withheld(message, arguments):
    assert PRIVATE not in line_of("library", message, *arguments, route=PRIVATE, request=PRIVATE)


def test_an_exception_gives_its_types_and_stacks_but_no_message(tmp_path):
    try:
        try:
            (tmp_path / PRIVATE).read_text()
        except OSError as error:
            raise ValueError(PRIVATE) from error
    except ValueError:
        text = line_of("apps.jobs", "It failed.", error=sys.exc_info())
    assert PRIVATE not in text
    outer, cause = json.loads(text)["exceptions"]
    assert (outer["type"], cause["type"], cause["errno"]) == ("builtins.ValueError", "builtins.FileNotFoundError", 2)
    assert __file__ in outer["stack"][0]
