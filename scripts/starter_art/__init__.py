"""Draws and synthesises the art of the starter game, Brolly."""
