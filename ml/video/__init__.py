"""Reading and converting video."""
