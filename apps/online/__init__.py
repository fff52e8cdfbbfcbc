"""Recognition of kinematics while they are being recorded."""
