"""Debug drawings over the game. Each module exports a list of them as `GIZMOS`."""
