"""One tick, from top to bottom."""

from collections.abc import Sequence

from game.schema.content import Content
from game.schema.declare import ticks
from game.sim import impacts, rooms
from game.sim.arena import changes, fixtures
from game.sim.boss import controller as bosses
from game.sim.boss import counters
from game.sim.combat import dangers, foes, missiles, statuses
from game.sim.commands import Command
from game.sim.enemy import controller as enemies
from game.sim.events import Event
from game.sim.intent import BITS, Intent
from game.sim.player import controller as player
from game.sim.player import perils, presses, stats, surroundings
from game.sim.state import Cast, State


def step(
    state: State, intent: Intent, content: Content, commands: Sequence[Command] = (), explain: bool = False
) -> list[Event]:
    """Advances the state by 1/60 s and returns what happened. `explain` adds the reasons for decisions."""
    events: list[Event] = []
    state.tick += 1
    rooms.reconcile(state, content, events)
    for command in commands:
        command.apply(Cast(state, content, intent, events, explain))

    world = state.room.world
    state.frozen = world.hit_stop > 0
    if not state.frozen and _cutscene_plays(state, intent, content):
        return events
    presses.note(state.room.player, intent)
    if state.frozen:
        world.hit_stop -= 1
        return events

    world.clock += 1
    fixtures.drive_platforms(world, content.levels[world.level])
    cast = Cast(state, content, intent, events, explain)
    _run_timers(cast)
    _decide(cast)
    _move(cast)
    _animate(cast)
    _hit(cast)
    _count_the_dead(cast)
    _arrive_and_leave(cast)
    return events


def _cutscene_plays(state: State, intent: Intent, content: Content) -> bool:
    """A cutscene holds everything else still, until it ends or is skipped."""
    world = state.room.world
    if playing := changes.cutscene(world, content):
        change, event = playing
        change.clock += 1
        if change.clock >= ticks(event.duration) or intent.pressed & BITS["interact"]:
            world.changes.remove(change)
    return playing is not None


def _run_timers(cast: Cast) -> None:
    scene = cast.scene
    player.age(cast.frame)
    for actor in (scene.player, *scene.foes):
        if actor.afflictions:
            for origin, damage in statuses.wear(actor, scene.content):
                impacts.inflict(cast, actor, origin, damage, lingering=True)


def _decide(cast: Cast) -> None:
    player.decide(cast.frame)
    for mind in cast.minds:
        enemies.decide(mind)
    if cast.bout:
        bosses.decide(cast.bout)
    if cast.scene.world.changes:
        changes.advance(cast.scene)


def _move(cast: Cast) -> None:
    player.travel(cast.frame)
    for mind in cast.minds:
        enemies.travel(mind)
    if cast.bout:
        bosses.travel(cast.bout)
    if cast.scene.world.shots:
        missiles.fly(cast.scene)
    if cast.scene.world.zones:
        missiles.linger(cast.scene)


def _animate(cast: Cast) -> None:
    player.animate(cast.frame)
    for me, kind, scene in cast.minds:
        foes.show(me, scene.content.clips[kind.rig])
    if cast.bout:
        bosses.animate(cast.bout)


def _hit(cast: Cast) -> None:
    """All hits are gathered before any is resolved. Counters follow from their outcomes."""
    live = cast.dangers()
    swing = live[0] if live and live[0].melee else None
    for danger, target in dangers.gather(live, cast.scene) if live else ():
        impacts.land(cast, danger, target)
    if swing:
        perils.bounce_off_hazards(cast.frame, swing)
    if cast.frame.me.hp > 0:
        perils.suffer(cast.frame)
    if cast.bout and cast.bout.me.hp > 0 and cast.scene.world.changes:
        counters.backfire(cast.bout, swing)


def _count_the_dead(cast: Cast) -> None:
    frame, bout, progress = cast.frame, cast.bout, cast.state.progress
    points = frame.content.stats.kill_points
    impacts.mourn(cast)
    for mind in cast.minds:
        if not enemies.dies(mind):
            continue
        if mind.me.thing:
            progress.slain.append(surroundings.label(cast.scene.world.level, mind.me.thing))
        if not mind.me.summoned_by:
            stats.give(frame, "kill_points", getattr(points, mind.kind.rank))
        elif bout and frame.me.hp > 0:
            counters.answer(bout, mind.me.summoned_by.use, "summon_kill")
    if bout and bosses.conclude(bout):
        stats.give(frame, "kill_points", points.boss)
        if bout.me.kind not in progress.bosses:
            progress.bosses.append(bout.me.kind)
    if bout:
        impacts.grant(cast)


def _arrive_and_leave(cast: Cast) -> None:
    room, scene, frame, rules = cast.state.room, cast.scene, cast.frame, cast.scene.content.rules.foes
    if room.enemies:
        room.enemies = [each for each in room.enemies if each.state != "dead" or each.clock < ticks(rules.corpse_time)]
    if room.boss and room.boss.dead and room.boss.idle >= ticks(rules.boss_corpse_time):
        room.boss = None
    for call in scene.calls:
        enemies.summon(call, room.enemies, scene)
    if frame.me.hp > 0:
        surroundings.touch(frame, doors_open=not room.boss or room.boss.dead)
    if frame.leaving:
        rooms.enter(cast, frame.leaving, "player_died", through_door=frame.me.hp > 0)
    elif frame.rested:
        rooms.populate(cast)
