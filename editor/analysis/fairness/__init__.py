"""Searches a player's inputs for the answers to a boss's skills. `verdicts.judge` is the way in."""
