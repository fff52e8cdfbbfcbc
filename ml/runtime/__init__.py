"""Running networks quickly, and without a word to the outside."""
