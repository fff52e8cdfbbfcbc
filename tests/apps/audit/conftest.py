import pytest

from apps.audit.writing import backlog, recent


@pytest.fixture(autouse=True)
def _nothing_recorded_yet(transactional_db):
    backlog.flush()
    recent.clear()
