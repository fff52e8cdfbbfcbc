"""Builds the frontend into the wheel."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class FrontendHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # ./run builds it, and again when it changes
            return
        npm = shutil.which("npm")
        if npm is None:
            raise SystemExit("Building Maneuvra needs Node.js 20.19 or later, with npm: https://nodejs.org")
        frontend = Path(self.root, "frontend")
        if not (frontend / "node_modules").is_dir():
            subprocess.run([npm, "ci", "--prefer-offline", "--no-audit", "--no-fund"], cwd=frontend, check=True)
        subprocess.run([npm, "run", "build"], cwd=frontend, check=True)
