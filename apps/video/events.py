"""How the apps above this one hear of a scan. Receivers run inside the sender's transaction."""

from django.dispatch import Signal

video_scanned = Signal()
"""One of a case's videos has a new scan. Arguments: `case`, and `bulk` when nobody is waiting."""
