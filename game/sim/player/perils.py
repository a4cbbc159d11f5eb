"""What the level itself does to the player: water, hazards and falls."""

from game.schema.patterns import Blow
from game.sim.combat.dangers import Danger
from game.sim.combat.hits import resolve
from game.sim.physics.shapes import SKIN
from game.sim.player import fighting, stats
from game.sim.player.frame import Frame
from game.sim.player.movement import water_at
from game.sim.records import NEVER, Origin

LEVEL = 0  # The owner of these dangers, and what a swing that has bounced off one remembers.


def bounce_off_hazards(f: Frame, swing: Danger) -> None:
    fresh = swing.origin.attack == "down_attack" and swing.struck is not None and LEVEL not in swing.struck
    if fresh and f.me.swing and any(zone.material == "hazard" for zone in f.scene.space.zones(*swing.rect)):
        f.me.swing.struck.append(LEVEL)
        stats.refill_charges(f, "hit")
        fighting.pogo(f)


def suffer(f: Frame) -> None:
    me, half = f.me, f.me.width / 2 - SKIN
    zones = f.scene.space.zones(me.x - half, me.y + SKIN, me.x + half, me.y + me.height - SKIN)
    if me.y + me.height < 0:
        _cast_back(f, "fall", f.content.stats.hazard_damage)
    elif not zones:
        return
    elif any(zone.material == "hazard" for zone in zones):
        _cast_back(f, "hazard", f.content.stats.hazard_damage)
    elif water_at(f, me.middle) and not f.can("swim"):
        _cast_back(f, "water", me.hp)


def _cast_back(f: Frame, cause: str, damage: int) -> None:
    """Hurts whatever the invincibility, and returns a player who lives to the last safe ground."""
    me = f.me
    danger = Danger(LEVEL, Origin(LEVEL, cause), Blow(damage=damage), me.rect, me.x, inevitable=True, exact=True)
    fighting.take(f, resolve(danger, me, fighting.defence(f, danger), f.scene))
    if me.hp:
        me.place(me.safe_x, me.safe_y)
        me.grip, me.left_ledge_at = None, NEVER
