"""Pip's umbrella. While its button is held Pip sinks slowly, and rides the steam of any vent.

Change anything here and save, while the game runs.
"""

from typing import Literal

from game import api
from game.api import DT, about, table


@table
class UmbrellaSettings(api.Settings):
    sink: api.Speed = about("How fast Pip sinks under it, before gravity's pull on each tick.", default=1.0)
    lift: api.Gravity = about("How hard a vent's steam pushes it up.", default=120.0)


@table
class Vent(api.ObjectProps):
    """A column of steam."""

    tiled_colour = "#6cd0f5"
    needs_area = True

    type: Literal["vent"]
    speed: api.Speed = about("The fastest that it carries Pip up.", default=9.0)

    def draw(self, obj: api.LevelObject, tick: api.TickContext, canvas: api.Canvas) -> None:
        canvas.box(obj.rect, colour="#ffffff", alpha=0.2)
        canvas.sprite("things/vent", obj.x, obj.y)
        for puff in range(min(100, round(obj.height * 1.5))):
            height = (puff * 0.67 + tick.clock * DT * self.speed / 2) % obj.height
            x = obj.x + api.sin(puff * 137 + tick.clock * 2) * obj.width * 0.4
            canvas.sprite("effects/puff", x, obj.y + height, alpha=min(1.0, (obj.height - height) / 2))


class Unfurled(api.CustomEvent, frozen=True):
    feedback_preset = "unfurl"


class Umbrella(api.PlayerState):
    name = "umbrella"
    buttons, keys, pad = ("umbrella",), ("k", "c"), ("righttrigger",)
    runs_over_movement = True  # Pip still walks and jumps as usual.
    priority = 35  # Talking, a poke, a roll or a hit closes it.

    def enter(self, ctx: api.PlayerContext) -> None:
        ctx.tick.emit(Unfurled(ctx.actor.x, ctx.actor.middle))

    def update(self, ctx: api.PlayerContext) -> bool:
        player, tick = ctx.actor, ctx.tick
        settings = tick.settings(UmbrellaSettings)
        player.vy = max(player.vy, -settings.sink)
        for vent in tick.present("vent"):
            if api.overlap(vent.rect, player.rect):
                api.launch_player(tick, min(vent.props.speed, player.vy + settings.lift * DT))
        return tick.is_held("umbrella")

    def draw(self, ctx: api.PlayerContext, canvas: api.Canvas) -> None:
        x, y = canvas.position_of(ctx.actor)
        facing = ctx.actor.facing
        canvas.sprite("things/umbrella", x + 0.4 * facing, y + 0.35, angle=12 * facing, facing=facing)
