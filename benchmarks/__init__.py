"""Measurements: `./run bench [NAME] [--json]`. Each module has `figures()`."""
