"""Following the staff through the room of a case, and the figures that come of it."""
