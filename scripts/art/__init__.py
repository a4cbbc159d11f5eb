"""The painters and the synthesiser that `make_art.py` runs, and a studio for pictures of the game."""
