"""Adds the sprites of switches, gates, breakable walls, crumbling platforms and bounce pads."""

import math

from game.schema.declare import ticks
from game.schema.level import LevelObject
from game.sim.context import TickContext
from game.sim.objects.mechanisms import SwitchTimer
from game.sim.physics.shapes import Rect
from game.view.sprite_batch import ASH, GOLD, INK, NO_TINT, SpriteBatch, Tint, rect_around, sub_sprite, tint_of
from game.view.terrain_renderer import add_planks, add_row, add_slabs
from game.view.texture_cache import TextureCache

EASE_SECONDS = 0.25  # A gate or a lever takes this long to move.
LEVER_SWING = 40  # Degrees to each side.
PAD_TINT = tint_of("#58a868")
SELF_DRAWN = ("gate", "breakable", "crumbling")  # Their colliders are not drawn as plain platforms.


class MechanismSprites:
    def __init__(self, batch: SpriteBatch, textures: TextureCache) -> None:
        self._batch = batch
        self._textures = textures
        self._eased: dict[int, float] = {}  # By object id: from 0 for open or off, to 1 for shut or on.

    def add(self, tick: TickContext, clock: float, seconds: float) -> None:
        for gate in tick.level.all("gate"):
            self._add_gate(gate, self._ease(gate, gate.id not in tick.world.absent, seconds))
        for switch in tick.present("switch"):
            self._add_switch(switch, tick, self._ease(switch, tick.flag(switch.props.flag), seconds))
        for wall in tick.present("breakable"):
            self._add_breakable(wall, tick)
        for platform in tick.present("crumbling"):
            self._add_crumbling(platform, platform.props.clock(platform, tick))
        for pad in tick.present("bounce_pad"):
            left, bottom, right, top = pad.rect
            lift = 0.9 + 0.2 * math.sin(clock * 6)
            self._batch.add_stretched(
                self._textures["effects/fade"], (left, top - 0.1, right, top + lift), PAD_TINT, 0.6
            )
            add_row(self._batch, self._textures["things/hatching"], (left, bottom, right, top), PAD_TINT, pitch=0.6)
            add_planks(self._batch, self._textures, pad.rect)

    def _ease(self, obj: LevelObject, goal: bool, seconds: float) -> float:
        """While the game is paused there is no easing, so that a rewind or an edit shows at once."""
        before, step = self._eased.get(obj.id, float(goal)), seconds / EASE_SECONDS or 1.0
        self._eased[obj.id] = max(before - step, min(before + step, float(goal)))
        return self._eased[obj.id]

    def _add_gate(self, gate: LevelObject, shut: float) -> None:
        """Bars that slide up into the lintel, or for a hatch to one side."""
        left, bottom, right, top = gate.rect
        if gate.width > gate.height:
            right = left + max(0.15, gate.width * shut)
        else:
            bottom = top - max(0.15, gate.height * shut)
        rows = max(1, min(40, round((top - bottom) / 2.5)))
        bars = sub_sprite(self._textures["things/bars"], 0.0, 0.02, 1.0, 0.98)
        self._batch.add_stretched(self._textures.fill, (left, bottom, right, top), INK, 0.25)
        for row in range(rows):
            low, high = (bottom + (top - bottom) * (row + side) / rows for side in (0, 1))
            add_row(self._batch, bars, (left, low, right, high), pitch=1.2)

    def _add_switch(self, switch: LevelObject, tick: TickContext, on: float) -> None:
        batch, textures = self._batch, self._textures
        left, bottom, right, _ = switch.rect
        tint = GOLD if on > 0.5 else ASH
        if switch.props.by == "weight":
            batch.add_stretched(textures.fill, (left + 0.1, bottom, right - 0.1, bottom + 0.26 - 0.14 * on), tint)
            add_slabs(batch, textures, (left, bottom - 0.1, right, bottom + 0.08))
            return
        length, angle = min(switch.height, 1.5) - 0.2, 90 + LEVER_SWING * (1 - 2 * on)
        self._add_line(switch.x, bottom + 0.15, angle, length, 0.12, INK)
        x, y = switch.x + length * math.cos(math.radians(angle)), bottom + 0.15 + length * math.sin(math.radians(angle))
        timer = tick.world.find_component(SwitchTimer, switch.id)
        time_left = timer.left / max(1, ticks(switch.props.duration)) if timer and timer.left else 1.0
        batch.add_stretched(
            textures["effects/glow"], rect_around(x, y, 0.3 + time_left, 0.3 + time_left), GOLD, 0.8 * on
        )
        batch.add(textures["things/coin"], x, y, 0, 1.1, 1.1, NO_TINT if on > 0.5 else ASH)
        add_slabs(batch, textures, (switch.x - 0.4, bottom, switch.x + 0.4, bottom + 0.3))

    def _add_breakable(self, wall: LevelObject, tick: TickContext) -> None:
        """Its cracks grow as it is damaged, and are in the colour of the form that it asks for."""
        props = wall.props
        if not props.disguised:
            add_slabs(self._batch, self._textures, wall.rect)
        form = tick.content.forms.get(props.form)
        wear = props.damage_taken(wall, tick) / props.hp
        self._add_cracks(
            wall.rect, (0.25 if props.disguised else 0.5) + wear / 2, tint_of(form.accent) if form else INK
        )

    def _add_crumbling(self, platform: LevelObject, clock: int) -> None:
        left, bottom, right, top = platform.rect
        shake = 0.05 * math.sin(clock * 1.7) * bool(clock)
        rect = left + shake, bottom, right + shake, top
        (add_planks if platform.props.one_way else add_slabs)(self._batch, self._textures, rect)
        self._add_cracks(rect, 0.9, INK)

    def _add_cracks(self, rect: Rect, share: float, tint: Tint) -> None:
        left, bottom, right, top = rect
        columns, rows = (max(1, min(30, round(side))) for side in (right - left, top - bottom))
        width, height = (right - left) / columns, (top - bottom) / rows
        for column in range(columns):
            for row in range(rows):
                x, y, seed = left + (column + 0.5) * width, bottom + (row + 0.5) * height, column * 7 + row * 13
                for branch in range(3):
                    angle = seed * 47 + branch * (110 + seed % 5 * 8)
                    self._add_line(x, y, angle, min(width, height) * share * 0.55, 0.06, tint)

    def _add_line(self, x: float, y: float, angle: float, length: float, width: float, tint: Tint) -> None:
        strip = self._textures.fill._replace(left=0.0, bottom=-0.5, width=1.0, height=1.0)
        self._batch.add(strip, x, y, angle, length, width, tint)
