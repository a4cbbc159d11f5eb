"""Finds where in a level a player can get to, by trying moves in the real simulation."""
