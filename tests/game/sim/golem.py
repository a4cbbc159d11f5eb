"""A fourth boss, made of data alone, that tests bend to show one rule at a time."""

from game.sim.objects.arena import Marker, Platform, Trap
from tests.support import FLOOR, level, play, thing

ARENA = level(
    FLOOR,
    thing(Marker(), 23, 1, name="boss"),
    thing(Marker(), 10, 1, 2, 1, name="pit"),
    thing(Platform(), 40, 3, 4, 1, name="ledge"),
    thing(Platform(hidden=True), 50, 3, 4, 1, name="bridge"),
    thing(Trap(), 60, 1, 2, 1, name="vent"),
    thing(Trap(armed=True), 70, 1, 2, 1, name="thorns"),
)
BOSS = {
    **{"name": "Golem", "rig": "duellist", "hp": 1000, "gravity": 40, "intro": 0.1, "poise": "heavy"},
    **{"stagger_immunity": 2, "backfire_damage": 50, "body": {"width": 3, "height": 3}},
    "weak_points": {
        "head": {"y": 2.8, "width": 3, "height": 0.4},
        "back": {"x": -1.3, "y": 1, "width": 0.4, "height": 2},
        "core": {"x": 1.3, "y": 1, "width": 0.4, "height": 1},
    },
}
FIST = {"id": "fist", "type": "strike", "box": {"x": 2, "y": 1, "width": 4, "height": 2}}
STONE = {"id": "stone", "type": "projectile", "x": 1, "y": 1, "size": 0.5, "speed": 6, "lifetime": 3}
MITE = {"id": "mite", "type": "summon", "enemy": "spiderling", "x": 1.8, "limit": 2}
PATTERN = {"clip": "slash", "telegraph": 0.5, "windup": 0.5, "active": 0.1, "recovery": 1, "blow": {"damage": 2}}
LANDS = 61  # The tick on which a pattern fired at the start is first active.
PHASE = {"threshold": 1, "rest": 0.5, "speed": 0, "distance": 3, "choices": [{"id": "smash"}]}


def window(trigger="attack_recovery", **more):
    return {"id": trigger, "trigger": trigger, "duration": 1, **more}


def counter(answer, **more):
    return {"id": answer, "answer": answer, **more}


def skill(**more):
    plain = {"name": "Smash", "category": "melee", "patterns": ["smash"]}
    return plain | {"windows": [window()], "counters": [counter("weak_point_hit")]} | more


def golem(script="", effects=(FIST,), pattern=None, files=None, values=None, ai=False, preset=None, seed=0, **changes):
    """Plays in the golem's arena, 3 tiles in front of it. Other keywords change its skill `smash`."""
    parts = {
        "boss": BOSS,
        "patterns.smash": PATTERN | {"effects": list(effects)} | (pattern or {}),
        "patterns.pose": PATTERN,
        "skills.smash": skill(**changes),
        "phases.first": PHASE
        | ({} if changes.get("category") not in ("phase", "passive", "reactive") else {"choices": []}),
    }
    documents = {f"bosses.golem.{name}": data for name, data in (parts | (files or {})).items()}
    script = script if ai else f"!ai off; {script}"
    return play(script, on="golem", levels={"golem": ARENA}, files=documents, values=values, preset=preset, seed=seed)


def smash(script, **options):
    return golem(f"!fire golem.smash; {script}", **options)


def kinds(played, kind):
    return [event.kind for event in played.events(kind)]


def started(played):
    return [event.skill.removeprefix("golem.") for event in played.events("skill_started")]


def endings(played, kind="skill_ended"):
    return [event.reason for event in played.events(kind)]
