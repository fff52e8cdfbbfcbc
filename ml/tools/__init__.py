"""Finding and following surgical tools in video."""
