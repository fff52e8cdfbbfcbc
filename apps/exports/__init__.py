"""A case as a file for other systems."""
