"""What a free boss does next: answer an urge, or draw from its phase's list."""

from game.schema.bosses import Choice
from game.schema.declare import ticks
from game.sim.boss import resources, sequences, skills
from game.sim.boss.records import Bout, Urge
from game.sim.events import Candidate, Drew, StateEntered
from game.sim.records import NEVER


def begin(b: Bout, name: str) -> None:
    """Starts a skill or a sequence, ending what was running."""
    if name in b.kit.sequences:
        sequences.start(b, name)
    elif name in b.kit.passives:
        skills.start_passive(b, name)
    elif name in b.kit.skills:
        sequences.finish(b, "replaced")
        skills.start(b, name)


def watch_player(b: Bout) -> None:
    """Notes the player's acts of this tick that a reactive skill answers, and forgets those too old."""
    me = b.me
    for urge in me.urges:
        urge.clock += 1
    if me.urges:
        me.urges = [urge for urge in me.urges if _still_wanted(b, urge)]
    acts = [event.state for event in b.scene.events if isinstance(event, StateEntered)]
    for name, skill in b.kit.skills.items() if acts else ():
        if (reaction := skill.reaction) and reaction.to in acts and b.has_in_phase(skill):
            ready = not _cooling(b, name, reaction.cooldown) and not resources.lacking(b, skill)
            if ready and b.distance <= reaction.range and all(urge.skill != name for urge in me.urges):
                me.urges.append(Urge(name))


def _still_wanted(b: Bout, urge: Urge) -> bool:
    skill = b.kit.skills.get(urge.skill)
    return bool(skill and (urge.resource or (skill.reaction and urge.clock <= ticks(skill.reaction.patience))))


def follow_urge(b: Bout) -> None:
    urge = b.me.urges.pop(0)
    begin(b, urge.skill)
    resources.reset(b, urge.resource)


def _cooling(b: Bout, name: str, cooldown: float) -> int:
    return max(0, b.me.used_at.get(name, NEVER) + ticks(cooldown) - b.scene.world.clock)


def passed_over(b: Bout, choice: Choice) -> str | None:
    """Why a choice cannot be drawn now."""
    skill = b.kit.skills.get(choice.id)
    if not choice.weight:
        return "has no weight"
    if skill and not b.has_in_phase(skill):
        return "not in this phase"
    if _cooling(b, choice.id, choice.cooldown):
        return "cooling down"
    if not choice.min_range <= b.distance <= choice.max_range:
        return "player too near" if b.distance < choice.min_range else "player too far"
    return resources.lacking(b, skill) if skill else None


def draw(b: Bout) -> None:
    reasons = [(choice, passed_over(b, choice)) for choice in b.phase.choices]
    total, ends = 0.0, []
    for choice, reason in reasons:
        if reason is None:
            total += choice.weight
            ends.append((total, choice.id))
    roll = b.scene.dice.roll() * total if ends else 0.0
    chosen = next((name for end, name in ends if roll <= end), None)
    if b.scene.explain:
        candidates = tuple(Candidate(each.id, 0.0 if why else each.weight / total, why) for each, why in reasons)
        b.scene.events.append(Drew(chosen, candidates))
    if chosen:
        begin(b, chosen)
