"""Metrics, advice and ratings."""
