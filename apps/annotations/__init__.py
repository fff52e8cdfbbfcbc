"""Timelines, and who operated when."""
