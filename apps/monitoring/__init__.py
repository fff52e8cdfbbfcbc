"""Whether the workers are alive, and how their work goes."""
