"""Model versions: training them and running them on cases."""
