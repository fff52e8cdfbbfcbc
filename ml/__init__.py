"""The science: plain typed functions, with no Django."""
