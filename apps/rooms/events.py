"""How the apps above this one hear of a calibration. Receivers run inside the sender's transaction."""

from django.dispatch import Signal

camera_calibrated = Signal()
"""Arguments: `camera`, and `former`: if it was moved, the calibration that its recordings so far should keep."""
