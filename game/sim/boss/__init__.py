"""Bosses, run from their folder of data. Start at `controller.py`."""
