"""The parts of a level that move, appear or break."""
