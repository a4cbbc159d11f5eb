"""The player's states. `machine.py` registers them and decides which may interrupt which."""
