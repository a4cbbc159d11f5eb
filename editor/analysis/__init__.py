"""Tools that answer a designer's questions by running the simulation: bots, fairness, reach, trails and playtests."""

MAX_WORKERS = 61  # The most that Windows allows a pool of processes.
