"""Uploads, originals and what is derived from them."""
