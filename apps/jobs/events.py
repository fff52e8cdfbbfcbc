"""How the apps above this one get their periodic work done."""

from django.dispatch import Signal

tick = Signal()
"""About a second has passed. `serve` and the scheduler send it, outside any transaction.

A receiver must be quick, and safe to run in two processes at once. One that fails is logged, and stops no other.
"""
