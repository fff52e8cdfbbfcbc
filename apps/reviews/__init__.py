"""Rubrics, requests for review, ratings and comments."""
