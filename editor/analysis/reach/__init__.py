"""Where a player can get to, found by trying moves in the real simulation."""
