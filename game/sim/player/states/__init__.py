"""The built-in states of the player."""
