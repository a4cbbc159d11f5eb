"""Upgrades a state that an earlier release stored, in a recording or an exported script, to the current layout."""

from typing import Any

from game.schema import content_keys as keys
from game.schema.content import Content
from game.schema.declare import DT
from game.schema.first_release import EDGE
from game.session.recordings.file import Table
from game.sim.combat.patterns import ACTIVE, RECOVERY, TELEGRAPH
from game.sim.context import TickContext
from game.sim.player.move_timing import move_lengths
from game.sim.player.states.moves import move_source
from game.sim.state.attacks import AttachedHitbox, PatternRun
from game.sim.state.game import GameState
from game.sim.state.player import ARMS_LAYER

# The fields that hold what the first layout had elsewhere, and one that its swings did not have.
MOVED_FIELDS = {"Room": ["foes"], "World": ["entities", "components"]}
UNKNOWN_FIELDS = {"Performance": ["aim_x"]}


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


def comparable_layout(stored: dict[str, list[str]], current: dict[str, list[str]]) -> dict[str, list[str]]:
    """The fields of the current layout that a state in the first one has values for."""
    known = {name: {*stored.get(name, fields), *MOVED_FIELDS.get(name, ())} for name, fields in current.items()}
    return {
        name: [field for field in fields if field in known[name] and field not in UNKNOWN_FIELDS.get(name, ())]
        for name, fields in current.items()
    }


def restore_moves(state: GameState, stored: Table, content: Content) -> None:
    """Turns the first layout's swing and combo into moves, and names the form's skill by today's key."""
    old = _table(stored["room"].get("player"))
    tick = TickContext(state, content)
    player, swing = tick.player, _table(old.get("swing"))
    if (run := player.pattern_run) and run.pattern not in content.moves:
        run.pattern = ".moves.".join(run.pattern.rsplit(".", 2)[:2]) + ".pattern"
    if last := tick.moveset.moves.get(f"attack{old.get('combo')}"):
        player.combo_from = last.pattern_key
    form = swing.get("form")
    definition = content.move_index.moveset(form).moves.get(swing.get("attack", "")) if form in content.forms else None
    if definition is None:
        return
    ctx, move, track = tick.player_context(), definition.move, player.mixer.layers[ARMS_LAYER].tracks[-1]
    lengths = move_lengths(move, ctx.clips, track.speed)
    frames_per_tick = ctx.clips.frame_rate * DT * track.speed * ctx.clips.clips[move.pattern.clip].speed
    run = player.pattern_run = PatternRun(
        move_source(ctx, move, swing["id"]), definition.pattern_key, speed=track.speed
    )
    run.stage, run.clock = TELEGRAPH, sum(lengths) if track.ended else round(track.time / frames_per_tick)
    while run.stage < RECOVERY and run.clock > lengths[run.stage]:
        run.stage, run.clock = run.stage + 1, run.clock - lengths[run.stage]
    if run.stage == ACTIVE:
        run.hitboxes = [AttachedHitbox(swing["id"], keys.effect(run.pattern, EDGE), swing["struck"])]
    player.queued_button = "attack" if swing.get("queued") else ""


def _table(value: Any) -> Table:
    return value if isinstance(value, dict) else {}


def _tagged(tag: str, structs: Any) -> list[Table]:
    listed = structs if isinstance(structs, list) else []
    return [struct | {"type": tag} for struct in listed if isinstance(struct, dict)]
