"""The bounce pad."""

from typing import Literal

from game.api import CustomEvent, LevelObject, ObjectProps, Speed, TickContext, about, launch_player, overlap, table


class Bounced(CustomEvent, frozen=True):
    pass


@table
class BouncePad(ObjectProps):
    """Throws the player upward, and gives back the double jump and the air charges."""

    tiled_colour = "#58a868"
    needs_area = True

    type: Literal["bounce_pad"] = "bounce_pad"
    speed: Speed = about("The upward speed that it gives.", default=24.0)

    def update(self, obj: LevelObject, tick: TickContext) -> None:
        player = tick.player
        if player.vy <= 0 and overlap(obj.rect, player.rect) and not player.is_held:
            launch_player(tick, self.speed)
            player.double_jumped, player.charges_spent = False, 0
            tick.emit(Bounced(player.x, player.y))
