"""What every app builds on: the base row, stored files and the API's conventions."""
