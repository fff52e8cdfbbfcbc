#!/usr/bin/env python
"""Django's management commands, on the data folder that ./run uses."""

import os
import sys
from pathlib import Path

from django.core.management import execute_from_command_line

from maneuvra.folders import use_data_folder

if __name__ == "__main__":
    use_data_folder(Path(os.environ.get("MANEUVRA_DATA") or Path(__file__).with_name("data")))
    execute_from_command_line(sys.argv)
