"""What enemies and bosses do alike: fall, walk, reel and hurt by touch."""

from game.schema.clips import ClipSet
from game.schema.declare import DT, ticks
from game.schema.patterns import Blow
from game.sim.combat.dangers import Danger
from game.sim.events import Staggered
from game.sim.physics.angles import toward
from game.sim.physics.mover import floor_under, move
from game.sim.physics.shapes import SKIN
from game.sim.records import Actor, Origin
from game.sim.scene import Scene


def travel(actor: Actor, gravity: float, scene: Scene, drop: bool = False) -> None:
    """The tick's movement: as an effect drives it, or under gravity and, while it reels, drag.

    With `drop` it passes down through one-way platforms.
    """
    rules, before = scene.content.rules.foes, actor.vy
    if actor.performance and actor.performance.driving:
        move(actor, scene.space, actor.vx * DT, actor.vy * DT, drop=drop)
        return
    if actor.stagger or actor.hp <= 0:
        actor.vx = toward(actor.vx, 0.0, rules.drag * DT)
        if not gravity:
            actor.vy = toward(actor.vy, 0.0, rules.drag * DT)
    if gravity:
        actor.vy = max(actor.vy - gravity * DT, -rules.max_fall)
    move(actor, scene.space, actor.vx * DT, (before + actor.vy) / 2 * DT, drop=drop)


def ledge_ahead(actor: Actor, side: int, scene: Scene) -> bool:
    """Whether a step to this side would take a walker off its ground, or into water or a hazard."""
    if not actor.grounded:
        return False
    x, slope = actor.x + side * (actor.width / 2 + abs(actor.vx) * DT + SKIN), actor.width + abs(actor.vx) * DT
    drop = slope if actor.on_slope else min(slope, actor.height) / 2
    floor = floor_under(scene.space, x, actor.y + actor.height / 2, actor.height / 2 + drop + 2 * SKIN)
    walled = floor is None and scene.space.solid_in(x - SKIN, actor.y, x + SKIN, actor.y + actor.height)
    return (floor is None and not walled) or bool(scene.space.zones(x - SKIN, actor.y, x + SKIN, actor.middle))


def reel(actor: Actor, seconds: float, scene: Scene) -> None:
    actor.stagger = max(actor.stagger, ticks(seconds))
    scene.events.append(Staggered(actor.x, actor.middle, actor.as_target))


def touch(actor: Actor, kind: str, blow: Blow) -> Danger:
    return Danger(actor.id, Origin(actor.id, f"{kind}.touch"), blow, actor.rect, actor.x)


def show(actor: Actor, clips: ClipSet) -> list[str]:
    """Plays the clip for what a foe is doing outside its patterns, and returns the tick's clip events."""
    if actor.hp <= 0 or actor.performance is None:
        moving = "move" if actor.vx else "idle"
        actor.mixer.play(clips, "death" if actor.hp <= 0 else "hurt" if actor.stagger else moving)
    return [name for _, name in actor.mixer.advance(clips)]
