"""Draws the simulation and plays its sounds. It only reads the game's state."""
