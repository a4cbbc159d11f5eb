"""The game as a deterministic function of content and input. Start at `step.py`."""
