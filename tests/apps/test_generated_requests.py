"""Schemathesis sends valid and invalid requests to every operation, in this process and about real rows.

MANEUVRA_FUZZ_EXAMPLES sets how many of each. No job runs and nothing ticks, so the site sends nothing anywhere.
"""

import os
import random
import socket
from collections import Counter
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from unittest import SkipTest

import pytest
import schemathesis
import yaml
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.handlers.wsgi import WSGIHandler
from django.urls import resolve
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks

from apps.accounts.tokens import create_token
from apps.analyses.models import ModelVersion
from apps.online.models import OnlineStream
from apps.tremor.models import CaseFit
from apps.video.models import Detector
from ml.tools.card import DetectorCard
from tests.apps.taught import add_labelled_case, shorten_training
from tests.apps.test_every_route import TUS, rows  # noqa: F401

EXAMPLES = int(os.environ.get("MANEUVRA_FUZZ_EXAMPLES", "2"))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
OUTWARD = ("/api/v1/weights/", "/api/v1/webhooks/", "/api/v1/deliveries/")  # these are only read
FIELDS = {"participants": "person", "cases": "case", "assessments": "assessment", "parent": "comment", "second": "case"}
AWKWARD = {str: ["a\0b", "nan", "9" * 400, "=1\r\n"], int: [2**63, -(10**30), 10**400], float: [1e308, 10**400, "nan"]}
ANY_ID = "00000000-0000-4000-8000-000000000000"

schemathesis.serializer.alias("application/offset+octet-stream", "application/octet-stream")


@pytest.fixture
def ids(rows, admin, procedure, tmp_path, work, monkeypatch):  # noqa: F811
    """The walk's rows, with a real model in place of its stand-in."""
    shorten_training(monkeypatch)
    track = procedure["tracks"][0]["id"]
    add_labelled_case(admin, procedure, tmp_path)
    work()
    admin.create("models/train/", track=track, online=True)
    work()
    OnlineStream.objects.all().delete()
    ModelVersion.objects.filter(pk=rows["modelversion"]).delete()
    Detector.objects.update(card=asdict(DetectorCard(1, ["grasper"], "yolov8n", 640)))
    for name in ("card.json", "weights.safetensors"):
        default_storage.save(f"{Detector.objects.get().folder}/{name}", ContentFile(b"{}"))
    CaseFit.objects.update(side="left")
    stream = admin.create("online-streams/", track=track)
    real = {"track": track, "modelversion": stream["model_version"], "onlinestream": stream["id"]}
    return {kind: str(pk) for kind, pk in (rows | real).items()}


@pytest.fixture
def _nothing_is_looked_up(monkeypatch):
    """A generated address is never resolved. Only the tests' own servers are."""
    look_up = socket.getaddrinfo

    def only_loopback(host, *args, **kwargs):
        assert host == "127.0.0.1", f"the site looked up {host}"
        return look_up(host, *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)


def with_real_ids(value, ids, name=""):
    if isinstance(value, dict):
        return {key: with_real_ids(inner, ids, key) for key, inner in value.items()}
    if isinstance(value, list):
        return [with_real_ids(inner, ids, name) for inner in value]
    return ids.get(FIELDS.get(name, name), value) if isinstance(value, str) and len(value) == len(ANY_ID) else value


def spoilt(value, chance):
    """With one awkward value in it, of a kind that a few examples would seldom meet."""
    if isinstance(value, dict) and value:
        key = chance.choice(list(value))
        return value | {key: spoilt(value[key], chance)}
    if isinstance(value, list) and value:
        return [spoilt(value[0], chance), *value[1:]]
    return chance.choice(AWKWARD.get(type(value), [value]))


def generate(operation, mode):
    cases = []

    @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(operation.as_strategy(mode, path_parameters={"id": ANY_ID} if "{id}" in operation.path else None))
    def collect(case):
        cases.append(case)

    with suppress(Unsatisfiable, SkipTest):  # an operation without parameters has no invalid request
        collect()
    return cases


def requests_to(operation, ids):
    chance = random.Random(operation.label)
    for mode in GenerationMode:
        for case in generate(operation, mode):
            kind = resolve(operation.path.replace("{id}", ANY_ID)).url_name.split("-")[0]
            case.path_parameters = {"id": ids[kind]} if "{id}" in operation.path else {}
            case.query, case.body = with_real_ids(case.query, ids), with_real_ids(case.body, ids)
            yield case
            if mode.is_positive and (case.query or isinstance(case.body, dict)):
                case.query, case.body = spoilt(case.query, chance), spoilt(case.body, chance)
                yield case


def turn(operation):
    """Reads come first and deletions last, so that the rows are there for the others."""
    is_of_case = operation.path.startswith(("/api/v1/cases/{id}/", "/api/v1/procedures/", "/api/v1/rooms/"))
    is_deletion = operation.method == "delete"
    return operation.method != "get", is_deletion, is_deletion and is_of_case, -len(operation.path)


@pytest.mark.usefixtures("_nothing_is_looked_up")
def test_no_request_gets_a_server_error_or_an_answer_that_the_schema_does_not_describe(admin, ids, caplog):
    schema = schemathesis.openapi.from_dict(yaml.load(Path("frontend/openapi.yaml").read_text(), yaml.CSafeLoader))
    site = WSGIHandler()
    schema.app = lambda environ, respond: site(environ | {"REMOTE_ADDR": "127.0.0.1"}, respond)
    headers = {"Authorization": f"Bearer {create_token(admin.member, '')[1]}", "Host": "testserver", **TUS}
    faults, answered = {}, Counter()
    for operation in sorted((result.ok() for result in schema.get_all_operations()), key=turn):
        if operation.method != "get" and operation.path.startswith(OUTWARD):
            continue
        for case in requests_to(operation, ids):
            caplog.clear()
            response = case.call(headers=headers)
            answered[operation.label] += response.status_code < 300
            try:
                case.validate_response(response, checks=CHECKS)
            except FailureGroup as group:
                said = [failure.message[:400] or failure.title for failure in group.exceptions]
                said += [repr(record.exc_info[1]) for record in caplog.records if record.exc_info]
                faults.setdefault(operation.label, (said, case.query, str(case.body)[:300]))
    assert not faults, "\n".join(f"{label}: {fault}" for label, fault in faults.items())
    assert sum(map(bool, answered.values())) > 0.5 * len(answered), "too few operations ever succeeded"
