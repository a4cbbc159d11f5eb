"""Questions answered by running the simulation."""
