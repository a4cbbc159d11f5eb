"""The input that starts each of the player's moves, for the tools that play with buttons alone."""

from typing import NamedTuple

from game.schema.content_keys import attack_id
from game.schema.declare import ticks
from game.schema.moves import Move

HELD_MOVE_TICKS = 40  # How long a move that lasts while held is held.


class Press(NamedTuple):
    """A button that is held for some ticks, with the stick in one of a `MoveInput`'s directions."""

    button: str
    direction: str = "any"
    length: int = 1

    @staticmethod
    def of(move: Move) -> "Press | None":
        if (wanted := move.input) is None:
            return None
        charge = ticks(wanted.charge) + 2 if wanted.on != "press" else 1
        return Press(wanted.button, wanted.direction, charge + HELD_MOVE_TICKS * move.while_held)

    def stick(self, facing: int, walking: int) -> tuple[int, int]:
        """`walking` is the side that the stick would be on otherwise."""
        sides = {"forward": facing, "back": -facing, "neutral": 0}
        return sides.get(self.direction, walking), (self.direction == "up") - (self.direction == "down")


def name_in_events(form: str, move: Move) -> str:
    """Events call a swing by its id, and any other move by the form's name and its id."""
    return move.id if move.category == "attack" else attack_id(form, move.id)
