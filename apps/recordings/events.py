"""How the apps above this one hear of a recording's signals or marks. Receivers run in the sender's transaction."""

from django.dispatch import Signal

signals_resampled = Signal()
"""Kinematics were read. Arguments: `recording`, and its 40 Hz signal's stored `file` or else the `problem`."""

footage_marked = Signal()
"""A video has new private marks, which are not blanked yet. Argument: `recording`."""
