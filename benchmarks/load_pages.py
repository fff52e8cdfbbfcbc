"""Fills the site of MANEUVRA_DATA, and prints the pages to ask it for, with the queries that each takes."""

import json
import os
from pathlib import Path
from random import Random
from typing import Any

from maneuvra.site import open_site

VARIANTS = 50


def pages() -> list[dict[str, Any]]:
    # Only an open site has models.
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from apps.accounts.models import Member, Person
    from apps.accounts.tokens import create_token
    from apps.cases.models import Case, Procedure
    from benchmarks.load_site import COPIES, ORIGINALS, PROCEDURES, TAGS, fill

    random = Random(0)
    members = {member.username: member for member in Member.objects.all()} or fill()
    tokens = {role: create_token(member, "Load")[1] for role, member in members.items()}

    def some(rows: Any) -> list[Any]:
        return random.choices(list(rows.order_by().values_list("pk", flat=True)), k=VARIANTS)

    cases, own = some(Case.objects.all()), some(Case.objects.visible_to(members["trainee"]))
    ids = [f"OR-{random.randrange(ORIGINALS):03}-{random.randrange(100, COPIES)}" for _ in range(VARIANTS)]
    listed = [
        *((f"list, as {role}", role, ["cases/"]) for role in members),
        ("list by procedure and tag", "faculty", [
            f"cases/?procedure={procedure}&tag={random.choice(TAGS)}" for procedure in some(Procedure.objects.all())
        ]),
        ("list by participant", "faculty", [f"cases/?participant={person}" for person in some(Person.objects.all())]),
        ("search for a common word", "faculty", [f"cases/?search={word}" for word in (*PROCEDURES[3:], "robotic")]),
        ("search for one case", "faculty", [f"cases/?search={external_id}" for external_id in ids]),
        ("search, as trainee", "trainee", [f"cases/?search={word}" for word in ("suturing", "exam", "bench", ids[0])]),
        ("case, as faculty", "faculty", [f"cases/{case}/" for case in cases]),
        ("case, as trainee", "trainee", [f"cases/{case}/" for case in own]),
        ("timelines, as faculty", "faculty", [f"timelines/?case={case}" for case in cases]),
        ("timelines, as trainee", "trainee", [f"timelines/?case={case}" for case in own]),
    ]  # fmt: skip
    found = []
    for name, role, paths in listed:
        paths = [f"/api/v1/{path}".replace(" ", "+") for path in paths]
        client = Client(headers={"host": "localhost", "authorization": f"Bearer {tokens[role]}"})
        client.get("/api/v1/session/")  # a token's first use is noted
        with CaptureQueriesContext(connection) as queries:
            assert client.get(paths[0]).status_code == 200
        found.append({"name": name, "token": tokens[role], "paths": paths, "queries": len(queries)})
    return found


if __name__ == "__main__":
    open_site(Path(os.environ["MANEUVRA_DATA"]))
    print(json.dumps(pages()))
