"""Import this before Ultralytics or OpenVINO, which otherwise send usage data and install packages."""

import os

os.environ.update(
    YOLO_OFFLINE="1",
    YOLO_AUTOINSTALL="false",
    ULTRALYTICS_SAFE_LOAD="1",
    OPENVINO_TELEMETRY_OPTOUT="1",
)
