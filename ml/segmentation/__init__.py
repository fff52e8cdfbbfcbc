"""The sequence model, trainer, decoder and scorer that every kind of input shares."""
