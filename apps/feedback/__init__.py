"""Metrics and advice."""
