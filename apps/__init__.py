"""The Django apps, one for each noun."""
