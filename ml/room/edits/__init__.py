"""People's corrections to a room's tracks. The web process may use all of it."""
