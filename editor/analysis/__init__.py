"""Questions answered by running the simulation."""

MAX_WORKERS = 61  # The most that Windows allows a pool of processes.
