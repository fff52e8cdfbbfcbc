"""Against a server of the test's own. The makers' addresses are never called."""

import socket
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.util import find_spec
from pathlib import Path

import pytest

from ml.errors import BadInputError
from ml.weights import PUBLISHED, fetch_weights, find_weights

CHECKPOINT = b"PK\x03\x04" + bytes(600_000)


@pytest.fixture
def point_at(monkeypatch):
    def point(port):
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        for name, published in list(PUBLISHED.items()):
            url = f"http://127.0.0.1:{port}/{published.filename}"
            monkeypatch.setitem(PUBLISHED, name, replace(published, url=url, max_megabytes=1))

    return point


@pytest.fixture
def answers(point_at):
    """The status, stated length and body of each file. Each is given once."""
    waiting = dict.fromkeys(["/X3D_M.pyth", "/yolo11n.pt", "/yolo11n-pose.pt"], (200, len(CHECKPOINT), CHECKPOINT))

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, length, body = waiting.pop(self.path)
            self.send_response(status)
            if length:
                self.send_header("Content-Length", str(length))
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        point_at(server.server_port)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield waiting
        server.shutdown()


def test_only_what_is_missing_is_fetched(answers, tmp_path):
    (tmp_path / "yolo11n.pt").write_bytes(b"PK\x03\x04 put there by hand")
    assert find_weights(tmp_path, "x3d") is None
    shares = []
    assert fetch_weights(tmp_path, shares.append) == [tmp_path / "X3D_M.pyth", tmp_path / "yolo11n-pose.pt"]
    assert find_weights(tmp_path, "x3d").read_bytes() == CHECKPOINT
    assert shares[-1] == 1
    assert fetch_weights(tmp_path) == []
    assert list(answers) == ["/yolo11n.pt"]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((404, None, b""), "status 404"),
        ((200, None, b"<html>Sign in to this network</html>"), "no checkpoint"),
        ((200, len(CHECKPOINT), CHECKPOINT[:1000]), "broke off"),
        ((200, 10**12, b""), "limit of 1 MB"),
        ((200, None, CHECKPOINT * 2), "limit of 1 MB"),
    ],
    ids=["refused", "portal", "cut off", "says too large", "is too large"],
)
def test_a_bad_download_leaves_no_file_and_does_not_stop_the_others(answers, tmp_path, answer, message):
    answers["/X3D_M.pyth"] = answer
    with pytest.raises(BadInputError, match=message):
        fetch_weights(tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {"yolo11n.pt", "yolo11n-pose.pt"}


def test_with_no_internet_it_says_where_to_put_the_files(point_at, tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        point_at(deaf.getsockname()[1])
        with pytest.raises(BadInputError, match=f"no internet.*X3D_M.pyth on another machine.*{tmp_path}"):
            fetch_weights(tmp_path)


def test_the_addresses_are_those_in_the_makers_packages():
    def source(package, file):
        return (Path(find_spec(package).origin).parent / file).read_text()

    folder, name = PUBLISHED["x3d"].url.rsplit("/", 1)
    assert f'"{folder}"' in source("pytorchvideo", "models/hub/x3d.py")
    assert f'/{name}"' in source("pytorchvideo", "models/hub/x3d.py")
    owner, repository, *_, release, _ = PUBLISHED["tools"].url.split("/")[3:]
    assert f'"{owner}/{repository}"' in source("ultralytics", "utils/downloads.py")
    assert PUBLISHED["pose"].url == PUBLISHED["tools"].url.replace(".pt", "-pose.pt")
    assert f'"{release}"' in source("ultralytics", "utils/downloads.py")
