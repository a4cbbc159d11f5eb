"""Upgrades a state that an earlier release stored, in a recording or an exported script, to the current layout."""

from typing import Any

from game.session.recordings.file import Table


def has_first_layout(state: Table) -> bool:
    """Whether a state is in format 1, which had enemies and one boss, shots and zones, and platform distances."""
    return isinstance(room := state.get("room"), dict) and "foes" not in room


def upgraded_state(state: Table) -> Table:
    """A state in the current layout. Damaged parts are skipped, and the reader rejects them or uses defaults."""
    if not has_first_layout(state):
        return state
    room = state["room"]
    world = _table(room.get("world"))
    entities = _tagged("Shot", world.get("shots")) + _tagged("Zone", world.get("zones"))
    travel = {key: {"type": "PlatformTravel", "distance": far} for key, far in _table(world.get("travelled")).items()}
    world = world | {
        "entities": sorted(entities, key=lambda entity: entity["id"] if type(entity.get("id")) is int else 0),
        "components": {"PlatformTravel": travel} if travel else {},
    }
    foes = _tagged("Enemy", room.get("enemies")) + _tagged("Boss", [room.get("boss")])
    return state | {"room": room | {"world": world, "foes": foes}}


def _table(value: Any) -> Table:
    return value if isinstance(value, dict) else {}


def _tagged(tag: str, structs: Any) -> list[Table]:
    listed = structs if isinstance(structs, list) else []
    return [struct | {"type": tag} for struct in listed if isinstance(struct, dict)]
