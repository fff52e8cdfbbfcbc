"""What is seen in a case's video: scans, summaries, and the detectors that find tools."""
