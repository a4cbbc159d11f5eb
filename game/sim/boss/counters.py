"""The boss's side of a hit, and the player's answers to its skills."""

from game.schema.bosses import Answer, Counter, WindowTrigger
from game.schema.declare import ticks
from game.schema.patterns import Blow
from game.sim.arena.fixtures import raised_hazards, rect_of
from game.sim.boss import resources, sequences, skills, windows
from game.sim.boss.records import Bout, Use
from game.sim.combat import foes
from game.sim.combat.dangers import Danger
from game.sim.combat.hits import Defence, Outcome, resolve
from game.sim.events import Countered, SoulGranted, SpiritGranted
from game.sim.physics.shapes import overlap
from game.sim.records import PLAYER_ID, Origin

WINDOW_TRIGGERS: dict[Answer, WindowTrigger] = {
    "parry": "parried",
    "specific_skill": "counter_skill_hit",
    "hazard_backfire": "hazard_backfire",
    "summon_kill": "summon_defeated",
}


def defence(b: Bout, danger: Danger) -> Defence:
    window = windows.of(b, b.me.window)
    on_weak_point = window is not None and overlap(danger.rect, windows.weak_rect(b, window))
    multiplier = (window.multiplier if window and on_weak_point else 1.0) * (1 + b.me.bonus)
    return Defence(multiplier=multiplier, weak_point=on_weak_point, poise=skills.poise(b))


def take(b: Bout, outcome: Outcome) -> None:
    me, danger = b.me, outcome.danger
    if outcome.result != "landed":
        return
    resources.bleed(b, outcome.damage)
    if danger.exact:
        return
    me.bonus = 0.0
    for use_id in dict.fromkeys(each.use for each in (me.skill, me.window) if each):
        use = b.use(use_id)
        skill = b.kit.skills.get(use.skill) if use else None
        if skill and any(counter.skill == danger.origin.attack for counter in skill.counters):
            answer(b, use_id, "specific_skill", with_skill=danger.origin.attack)
    if outcome.weak_point and me.window:
        answer(b, me.window.use, "weak_point_hit")
    if outcome.broke_poise and not me.steady:
        stagger(b, danger.blow.stagger)


def dealt(b: Bout, outcome: Outcome) -> None:
    """After one of the boss's dangers has met the player."""
    use = b.use(outcome.danger.origin.use)
    if use is None:
        return
    use.hit |= outcome.result == "landed"
    use.parried |= outcome.result in ("parried", "perfect")
    if outcome.result == "perfect":
        answer(b, use.id, "perfect_parry", "parry")
    elif outcome.result == "parried":
        answer(b, use.id, "parry")
    elif outcome.result == "dodged":
        answer(b, use.id, "dodge_through")


def answer(b: Bout, use_id: int, *acts: Answer, with_skill: str | None = None) -> None:
    """One act of the player's, under each name that it has, the most specific first."""
    use = b.use(use_id)
    skill = b.kit.skills.get(use.skill) if use else None
    if use is None or skill is None or b.me.hp <= 0:
        return
    if trigger := WINDOW_TRIGGERS.get(acts[-1]):
        windows.trigger(b, use, trigger)
    matching = [each for act in acts for each in skill.counters if (each.answer, each.skill) == (act, with_skill)]
    for counter in matching:
        if counter.answer == matching[0].answer and counter.id not in use.countered:
            use.countered.append(counter.id)
            _reward(b, use, counter)


def _reward(b: Bout, use: Use, counter: Counter) -> None:
    me, events, name = b.me, b.scene.events, b.full_id(use.skill)
    events.append(Countered(me.x, me.middle, name, use.id, counter.answer, counter.feedback))
    me.bonus += counter.damage_bonus
    if counter.soul:
        events.append(SoulGranted(name, counter.soul))
    if counter.spirit:
        events.append(SpiritGranted(name, counter.spirit))
    if counter.opens_window:
        windows.call(b, use, b.kit.skills[use.skill].windows[0])
    if counter.interrupts and me.skill and me.skill.use == use.id and not skills.is_gated(b):
        skills.finish(b, "interrupted")
    if counter.stagger:
        stagger(b, counter.stagger)


def stagger(b: Bout, seconds: float) -> None:
    """Ends what the boss is doing, unless that is a phase gate."""
    if not skills.is_gated(b):
        skills.finish(b, "completed" if skills.is_recovering(b) else "interrupted")
        sequences.finish(b, "interrupted")
        foes.reel(b.me, seconds, b.scene)
        b.me.steady, b.me.vx = b.me.stagger + ticks(b.kit.kind.stagger_immunity), 0.0


def backfire(b: Bout, swing: Danger | None) -> None:
    """A hazard whose skill allows it turns on the boss when the boss is in it or the player's weapon strikes it."""
    me, scene = b.me, b.scene
    for change, _, thing in raised_hazards(scene.world, scene.content, scene.level):
        rect = rect_of(thing)
        use = b.use(change.origin.use) if overlap(rect, me.rect) or (swing and overlap(rect, swing.rect)) else None
        skill = b.kit.skills.get(use.skill) if use else None
        if skill and skill.can_backfire and change in scene.world.changes:
            scene.world.changes.remove(change)
            blow = Blow(damage=b.kit.kind.backfire_damage)
            danger = Danger(change.id, Origin(PLAYER_ID, "backfire"), blow, rect, thing.x, inevitable=True, exact=True)
            take(b, resolve(danger, me, Defence(), scene))
            answer(b, change.origin.use, "hazard_backfire")
