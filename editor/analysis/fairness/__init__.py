"""Searches a player's inputs for the answers to a boss's skills. Start with `verdicts.judge`."""
