import os
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from tests.connections import Recorder

pytestmark = pytest.mark.skipif(not Recorder.available, reason="needs strace: `apt install strace`")

# A forked child's thread starts a native program. The datagrams go the ways in which resolvers send their questions.
CALLER = """
import os, socket, subprocess, sys, threading

web, first, second, local = sys.argv[1:]
if os.fork() == 0:
    curl = ["curl", "-s", "--noproxy", "*", "--max-time", "0.3", f"http://127.0.0.1:{web}/"]
    threading.Thread(target=subprocess.run, args=[curl]).start()
else:
    datagrams = socket.socket(type=socket.SOCK_DGRAM)
    datagrams.sendto(b"?", ("127.0.0.1", int(first)))
    datagrams.sendmsg([b"?"], [], 0, ("127.0.0.1", int(second)))
    socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM).connect(local)
    os.wait()
"""


def test_the_recorder_sees_children_native_code_and_datagrams(tmp_path_factory):
    folder = tmp_path_factory.mktemp("seen")
    recorder, local = Recorder(folder), str(folder / "socket")
    with (
        socket.create_server(("127.0.0.1", 0)) as web,
        socket.socket(type=socket.SOCK_DGRAM) as first,
        socket.socket(type=socket.SOCK_DGRAM) as second,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as resolver,
    ):
        first.bind(("127.0.0.1", 0))
        second.bind(("127.0.0.1", 0))
        resolver.bind(local)
        own = [server.getsockname() for server in (web, first, second)]
        command = recorder.command(sys.executable, "-c", CALLER, *(str(port) for _, port in own), local)
        subprocess.run(command, env=recorder.environment(os.environ), check=True, capture_output=True)
    assert recorder.destinations() == {*own, local}


def test_a_whole_demo_with_its_trainings_tries_no_outside_connection(demo_site):
    """Not even a resolver or a proxy on this machine is asked, since either would pass the request on."""
    api = demo_site.api("admin")
    assert {model["source"] for model in api.list("models/")} == {"kinematics", "video"}
    assert "CI" not in demo_site.env
    services = [demo_site.env.get(name) for name in ("DATABASE_URL", "REDIS_URL", "MANEUVRA_S3_URL")]
    site, *others = [(url.hostname, url.port) for url in map(urlsplit, filter(None, [demo_site.url, *services]))]
    assert demo_site.recorder.programs_started() >= 4  # serve, the web server and two workers
    tried = demo_site.recorder.destinations() - {*others, "/run/uuidd/request"}
    assert tried == {site}  # it asks its own web server whether it is up
