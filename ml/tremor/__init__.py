"""Physiological tremor: how much there is, and how well it can be predicted."""
