"""Turns TOML and Tiled files into immutable content, or into located problems."""
