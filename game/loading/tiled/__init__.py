"""Tiled maps, read into levels."""
