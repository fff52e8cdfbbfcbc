"""How the apps above this one hear of a recording's signals. Receivers run inside the sender's transaction."""

from django.dispatch import Signal

signals_resampled = Signal()
"""Kinematics were read. Arguments: `recording`, and its 40 Hz signal's stored `file` or else the `problem`."""
