"""The sprite painters and the sound synthesiser that `make_art.py` runs, and a window for screenshots of the game."""
