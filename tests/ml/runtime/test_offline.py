import json
import os
import subprocess
import sys

import torch

from ml.simulation.suturing import simulate_trial
from ml.simulation.tool_labels import write_tool_dataset
from ml.tools.network import build_network

# Every use of a socket is noted and refused. So is a new Python process, in which a library could open one unseen.
WATCHED = """
import atexit, json, socket, sys

attempts = []
WATCHED = ("socket.connect", "socket.send", "socket.getaddrinfo", "socket.gethostby", "urllib.", "os.fork", "os.exec")

def watch(event, details):
    if event.startswith(WATCHED) or (event == "subprocess.Popen" and "python" in str(details[0])):
        attempts.append(event)
        raise OSError("refused")

atexit.register(lambda: print(json.dumps(attempts)))
sys.addaudithook(watch)
with socket.create_server(("127.0.0.1", 0)) as own, socket.socket() as client:
    try:
        client.connect(own.getsockname())
    except OSError:
        pass

from maneuvra.cli import app

app("train tools set --out model --start-from start.pt --minutes 0.005".split(), standalone_mode=False)
app("evaluate tools set --model model --json".split(), standalone_mode=False)
"""


def test_training_and_inference_try_no_connection_and_leave_nothing_behind(tmp_path):
    write_tool_dataset([simulate_trial(0, 1, throws=1)], tmp_path / "set", frames_each=3)
    torch.save({"model": build_network("yolov8n", 80)}, tmp_path / "start.pt")
    (tmp_path / "home").mkdir()
    before = set(tmp_path.rglob("*"))
    # Nothing is inherited: CI=true, or a sign of pytest, would silence the libraries by itself.
    environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path / "home")}
    done = subprocess.run(
        [sys.executable, "-c", WATCHED], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    *_, scores, attempts = map(json.loads, done.stdout.splitlines()[1:])
    assert attempts == ["socket.connect"]  # the one to its own server, which shows that the watch works
    assert 0 <= scores["map50"] <= 1
    assert {path.name for path in set(tmp_path.rglob("*")) - before} == {"model", "card.json", "weights.safetensors"}
