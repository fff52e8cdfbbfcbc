"""Import this before Ultralytics or OpenVINO, which otherwise send usage data and install packages."""

import atexit
import os
import tempfile
from shutil import rmtree

import torch

if "YOLO_CONFIG_DIR" not in os.environ:  # Ultralytics would write its settings into the user's home
    os.environ["YOLO_CONFIG_DIR"] = tempfile.mkdtemp(prefix="maneuvra-yolo-")
    atexit.register(rmtree, os.environ["YOLO_CONFIG_DIR"], ignore_errors=True)

os.environ.update(
    YOLO_OFFLINE="1",
    YOLO_AUTOINSTALL="false",
    YOLO_VERBOSE="false",
    ULTRALYTICS_SAFE_LOAD="1",
    OPENVINO_TELEMETRY_OPTOUT="1",
)
os.environ.setdefault("OMP_NUM_THREADS", str(torch.get_num_threads()))  # or Ultralytics makes it 1
