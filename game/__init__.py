"""Trisoul, the game. `Session` is its public Python interface; every module under it is internal."""

from game.session.facade import Session

__all__ = ["Session"]
