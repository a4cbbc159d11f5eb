"""Boxes swept through a level."""
