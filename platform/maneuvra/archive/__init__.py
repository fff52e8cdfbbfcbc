"""`maneuvra import videos`: a folder of videos, with or without a table of their details, as cases."""
