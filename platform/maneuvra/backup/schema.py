"""The database's tables as they were at some migrations, so that a backup outlives its release."""

from collections.abc import Iterable
from typing import Any

from django.db import connection
from django.db.migrations.exceptions import IrreversibleError
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from ml.errors import BadInputError

Key = tuple[str, str]  # an app, and the name of one of its migrations


def applied_migrations() -> list[Key]:
    return sorted(MigrationRecorder(connection).applied_migrations())


class Schema:
    def __init__(self, migrations: Iterable[Key], of: str) -> None:
        """`of` says whose migrations they are."""
        loader, done = MigrationLoader(None), set(migrations)
        known = {key: set(migration.replaces or [key]) for key, migration in loader.graph.nodes.items()}
        self.nodes = {key for key, parts in known.items() if key in done or parts <= done}
        if unknown := done - self.nodes.union(*(known[key] for key in self.nodes)):
            raise BadInputError(
                f"{of} is of another release of Maneuvra: this one lacks its migration {'.'.join(min(unknown))}. "
                "Use that release or a later one."
            )
        self.apps = loader.project_state(sorted(self.nodes)).apps

    def models(self) -> dict[str, Any]:
        """By the name of their table."""
        models = self.apps.get_models(include_auto_created=True)
        return {model._meta.db_table: model for model in models if model._meta.managed and not model._meta.proxy}

    def apply(self) -> None:
        """Gives a database with no data exactly these tables, whichever it has now."""
        for backwards in (True, False):
            executor = MigrationExecutor(connection)
            graph, applied = executor.loader.graph, executor.loader.applied_migrations
            order = [step for step, _ in executor.migration_plan(graph.leaf_nodes(), clean_start=True)]
            wrong = set(applied) - self.nodes if backwards else self.nodes - set(applied)
            plan = [(step, backwards) for step in order if (step.app_label, step.name) in wrong]
            try:
                if plan:
                    executor.migrate([], plan=plan[::-1] if backwards else plan)
            except IrreversibleError as error:
                raise BadInputError("This database's tables are newer than the backup. Use a new database.") from error
