"""Operating rooms: their plans, zones, cameras and calibrations."""
