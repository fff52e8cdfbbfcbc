"""Import this before Ultralytics or OpenVINO, which otherwise send usage data and install packages."""

import atexit
import os
import tempfile

from shutil import rmtree

import torch

# For Ultralytics' settings and its id of the machine. In a fresh folder, no earlier choice switches a service on.
_settings = tempfile.mkdtemp(prefix="maneuvra-yolo-")
atexit.register(rmtree, _settings, ignore_errors=True)

os.environ.update(
    YOLO_OFFLINE="1",
    YOLO_AUTOINSTALL="false",
    YOLO_CONFIG_DIR=_settings,
    YOLO_VERBOSE="false",
    ULTRALYTICS_SAFE_LOAD="1",
    OPENVINO_TELEMETRY_OPTOUT="1",
)
os.environ.setdefault("OMP_NUM_THREADS", str(torch.get_num_threads()))  # or Ultralytics makes it 1
