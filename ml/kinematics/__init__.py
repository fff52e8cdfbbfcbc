"""Instrument motion: reading it, measuring it and advising on it."""
