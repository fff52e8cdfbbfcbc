"""Procedures and cases."""
