"""Searches for values of some settings under which bots' fights meet goals. Start with `search.TuningSearch`."""
