"""A boss's part in each phase of a tick."""

from collections.abc import Iterator

from game.schema.declare import DT, ticks
from game.sim.animation.mixer import Mixer
from game.sim.boss import choices, counters, resources, sequences, skills, windows
from game.sim.boss.records import Boss, Bout
from game.sim.combat import dangers, foes, statuses
from game.sim.combat.effects import face
from game.sim.events import BossDied, Ending, PhaseStarted
from game.sim.records import Coin
from game.sim.scene import Scene


def born(name: str, x: float, y: float, scene: Scene) -> Boss:
    kind, x, y = scene.content.bosses[name].kind, float(x), float(y)
    boss = Boss(
        id=scene.new_id(),
        kind=name,
        x=x,
        y=y,
        home_x=x,
        home_y=y,
        width=kind.body.width,
        height=kind.body.height,
        hp=kind.hp,
        mixer=Mixer.playing("idle"),
    )
    face(boss, scene.player)
    return boss


def decide(b: Bout) -> None:
    me, kind = b.me, b.kit.kind
    me.width, me.height, me.hp = kind.body.width, kind.body.height, min(me.hp, kind.hp)
    me.idle += 1
    me.vx = 0.0
    if not kind.gravity:
        me.vy = 0.0
    if me.dead:
        return
    me.steady = max(0, me.steady - 1)
    resources.drift(b)
    choices.watch_player(b)
    willing = b.scene.cheats.ai and b.scene.player.hp > 0
    if b.scene.player.hp > 0:
        skills.advance_passives(b)
    if me.skill:
        skills.advance(b)
    if me.stagger:
        me.stagger, me.idle = me.stagger - 1, 0
    elif not me.skill:
        _between_skills(b, willing)
    elif me.sequence:
        sequences.advance(b)
    if me.skill and me.skill.clock == 0:
        skills.advance(b)


def _between_skills(b: Bout, willing: bool) -> None:
    me = b.me
    exposed = me.window is not None or bool(me.coming)
    if _phase_is_due(b):
        _next_phase(b)
    elif willing and me.urges and (me.urges[0].resource or not (exposed or me.sequence)):
        choices.follow_urge(b)
    elif willing and not me.sequence and not exposed:
        rest = b.phase.rest / statuses.factor(me, b.scene.content, "haste") if me.has_acted else b.kit.kind.intro
        if me.idle > ticks(rest) and not statuses.has(me, b.scene.content, "silence"):
            choices.draw(b)
        if not me.skill and not me.sequence:
            _reposition(b)
    if me.sequence:
        sequences.advance(b)


def _reposition(b: Bout) -> None:
    """Walks until the player is at the phase's distance, give or take its own half width."""
    me, excess = b.me, b.distance - b.phase.distance
    face(me, b.scene.player)
    if (me.has_acted or me.idle > ticks(b.kit.kind.intro)) and abs(excess) > me.width / 2:
        side = me.facing if excess > 0 else -me.facing
        me.vx = side * min(b.phase.speed * statuses.pace(me, b.scene.content), abs(excess) / DT)
        if foes.ledge_ahead(me, side, b.scene):
            me.vx = 0.0


def travel(b: Bout) -> None:
    me = b.me
    foes.travel(me, b.kit.kind.gravity, b.scene)
    if me.y + me.height < 0:
        me.place(me.home_x, me.home_y)


def animate(b: Bout) -> None:
    raised = foes.show(b.me, b.scene.content.clips[b.kit.kind.rig])
    if "window" in raised and b.me.skill and (use := b.use(b.me.skill.use)):
        windows.trigger(b, use, "manual")


def passive_dangers(b: Bout) -> Iterator[dangers.Danger]:
    for passive in b.me.passives.values():
        yield from dangers.strikes(passive.performance, b.me, b.scene)


def conclude(b: Bout) -> bool:
    """Windows, phases and death. True on the one tick that the boss dies."""
    me = b.me
    if me.dead:
        return False
    if me.hp <= 0:
        me.dead, me.stagger = True, 0
        stand_down(b, "death")
        me.idle = 0
        if b.kit.kind.geo:
            b.scene.world.coins.append(Coin(me.x, me.middle, b.kit.kind.geo))
        b.scene.events.append(BossDied(me.x, me.middle, me.kind))
        return True
    if (me.window or me.coming) and (forced := windows.advance(b)):
        counters.stagger(b, forced)
    in_transition = (skill := b.running) and skill.category == "phase"
    if _phase_is_due(b) and not in_transition and not skills.is_gated(b):
        _next_phase(b)
    return False


def _phase_is_due(b: Bout) -> bool:
    phases, me = b.kit.phases, b.me
    return me.phase < len(phases) and me.hp <= phases[me.phase].threshold * b.kit.kind.hp and b.scene.player.hp > 0


def _next_phase(b: Bout) -> None:
    enter_phase(b, b.me.phase + 1)
    if b.phase.transition:
        choices.begin(b, b.phase.transition)


def enter_phase(b: Bout, number: int) -> None:
    me, world, events = b.me, b.scene.world, b.scene.content.arena_events
    sequences.finish(b, "phase")
    world.changes = [each for each in world.changes if each.key in events and not events[each.key].reverts_on_phase_end]
    me.phase, me.stagger, me.passives = number, 0, {}
    b.scene.events.append(PhaseStarted(me.x, me.middle, number))


def stand_down(b: Bout, reason: Ending) -> None:
    """Ends all that is running, with the usual events, and takes back all that the boss has made."""
    me, scene, world = b.me, b.scene, b.scene.world
    sequences.finish(b, reason)
    windows.close(b)
    me.coming, me.urges, me.full, me.passives, me.afflictions, world.changes = [], [], [], {}, [], []
    summons = [foe for foe in scene.foes if foe.summoned_by and foe.summoned_by.owner == me.id]
    makers = [me.id, *(foe.id for foe in summons)]
    for foe in summons:
        foe.hp, foe.performance = 0, None
    world.shots = [shot for shot in world.shots if shot.origin.owner not in makers]
    world.zones = [zone for zone in world.zones if zone.origin.owner not in makers]
    scene.player.afflictions = [each for each in scene.player.afflictions if each.origin.owner not in makers]
