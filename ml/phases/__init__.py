"""Phases, gestures or any other track from video: two X3D streams under the shared sequence model."""
