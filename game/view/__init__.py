"""Draws and sounds the simulation, and never writes to it."""
