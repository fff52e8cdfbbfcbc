"""What theatre managers ask of a room, worked out from its tracks and zones. The web process may use all of it."""
