from concurrent.futures import ThreadPoolExecutor
from ipaddress import ip_network

import pytest
from django.db import connection

from apps.integrations import completion, delivering, publishing
from tests.apps.integrations.receiver import Receiver


@pytest.fixture
def receiver(settings):
    settings.WEBHOOK_NETWORKS = [ip_network("127.0.0.1")]
    with Receiver() as receiver:
        yield receiver


@pytest.fixture
def webhook(admin, receiver):
    return admin.create("webhooks/", url=receiver.url)


@pytest.fixture
def tick():
    """The periodic work, waiting for what it sends."""

    def run():
        completion.finish_ripe()
        publishing.publish(seconds=60)
        for sender in delivering.start_senders():
            sender.join()

    return run


@pytest.fixture
def together():
    """Calls each function in a thread and on a connection of its own."""

    def call(function):
        try:
            return function()
        finally:
            connection.close()

    def run(*functions):
        with ThreadPoolExecutor(len(functions)) as pool:
            return list(pool.map(call, functions))

    return run
