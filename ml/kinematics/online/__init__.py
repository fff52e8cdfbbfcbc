"""Recognition of kinematics that arrive in chunks. Nothing here imports torch."""
