"""Resolves hits, and tells each side what came of them."""

from game.schema.patterns import Blow
from game.sim.boss import controller as bosses
from game.sim.boss import counters
from game.sim.combat.dangers import Danger
from game.sim.combat.hits import resolve
from game.sim.enemy import controller as enemies
from game.sim.events import SoulGranted, SpiritGranted
from game.sim.player import fighting, machine, stats
from game.sim.records import Actor, Origin
from game.sim.state import Cast


def land(cast: Cast, danger: Danger, target: Actor) -> None:
    scene, frame, bout = cast.scene, cast.frame, cast.bout
    if target.hp <= 0:
        return
    if target is frame.me:
        outcome = resolve(danger, target, fighting.defence(frame, danger), scene)
        fighting.take(frame, outcome)
        if bout:
            counters.dealt(bout, outcome)
        return
    if bout and target is bout.me:
        outcome = resolve(danger, target, counters.defence(bout, danger), scene)
        counters.take(bout, outcome)
    else:
        mind = next(mind for mind in cast.minds if mind.me is target)
        outcome = resolve(danger, target, enemies.defence(mind, danger), scene)
        enemies.take(mind, outcome)
    if not danger.exact:
        fighting.gave(frame, outcome)


def inflict(cast: Cast, target: Actor, origin: Origin, damage: int, lingering: bool = False) -> None:
    """Damage from no hitbox: a command's, or with `lingering` a poison's. A foe takes exactly this much."""
    danger = Danger(
        0, origin, Blow(damage=damage), target.rect, target.x, exact=lingering or target is not cast.frame.me
    )
    danger.inevitable, danger.lingering = danger.exact, lingering
    land(cast, danger, target)


def grant(cast: Cast) -> None:
    """Hands the player what this tick's counters gave."""
    for event in cast.scene.events:
        if isinstance(event, SoulGranted | SpiritGranted):
            stats.give(cast.frame, "soul" if isinstance(event, SoulGranted) else "spirit", event.amount)


def mourn(cast: Cast) -> None:
    """On the tick that the player's HP runs out, by whatever cause."""
    me = cast.frame.me
    if me.hp <= 0 and me.state != "dead":
        machine.force(cast.frame, "dead")
    if me.state == "dead" and me.clock <= 1 and cast.bout:
        bosses.stand_down(cast.bout, "player_died")
