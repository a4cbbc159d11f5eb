"""Marks drawn over the game. Each module offers its own as `GIZMOS`."""
