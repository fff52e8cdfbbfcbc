"""How steady a hand is, and models of its tremor."""
