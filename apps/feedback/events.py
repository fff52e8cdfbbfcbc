"""How the apps above this one hear of new metrics. Receivers run inside the sender's transaction."""

from django.dispatch import Signal

case_measured = Signal()
"""A case's metrics were replaced. Arguments: `case`, and its saved `measurements`."""
