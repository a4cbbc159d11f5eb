"""The player. Start at `controller.py`."""
