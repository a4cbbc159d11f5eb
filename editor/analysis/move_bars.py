"""A move as timeline bars, and a moveset as the columns of a graph."""

from editor.analysis.skill_bars import STAGE_NAMES, STAGES_ROW, DragHandle, SkillBar, effect_bars
from editor.documents.messages import message
from game.language import N_
from game.schema.content import Content
from game.schema.declare import DT
from game.schema.moveset import MoveDef, Moveset
from game.schema.patterns import STAGES
from game.sim.player.move_timing import move_lengths


def bars_of_move(content: Content, definition: MoveDef, moveset: Moveset, is_editable: bool) -> list[SkillBar]:
    """A move in an older spelling is not editable. Its combo's window is then the shared setting."""
    move, key = definition.move, definition.key
    speed = moveset.weapon.speed if move.category == "attack" else 1.0
    bars = []
    now = 0.0
    for stage, length in zip(STAGES, move_lengths(move, content.clips["player"], speed), strict=True):
        handle = DragHandle(f"{key}.pattern.{stage}", getattr(move.pattern, stage), speed)
        bars.append(
            SkillBar(
                STAGES_ROW,
                STAGE_NAMES[stage],
                stage,
                now,
                now + length * DT,
                key,
                (),
                None if move.timed_by_clip else handle,
            )
        )
        if stage == "active" and is_editable:
            bars += effect_bars(content, definition.pattern_key, now, length * DT)
        now += length * DT
    for cancel in move.cancels:
        window = f"{key}.cancels.{cancel.id}"
        start, end = DragHandle(f"{window}.start", cancel.start), now if cancel.end is None else cancel.end
        stop = DragHandle(f"{window}.end", end)
        handles: tuple[DragHandle, ...] = (start,) if cancel.end is None else (start, stop)
        bars.append(
            SkillBar(f"{cancel.id} ", message(N_("cancels")), "cancel", cancel.start, end, window, handles, stop)
        )
    for follow in move.follows:
        window = f"{key}.follows.{follow.id}"
        end = content.combat.swings.combo_window if follow.end is None else follow.end
        stop = DragHandle(f"{window}.end" if is_editable else "player.combat.swings.combo_window", end)
        handles = (DragHandle(f"{window}.start", follow.start), stop) if is_editable else ()
        bars.append(
            SkillBar(
                f"{follow.id}  ", message(N_("follows")), "window", now + follow.start, now + end, window, handles, stop
            )
        )
    return bars


def links_of(definition: MoveDef, moveset: Moveset) -> list[tuple[str, bool]]:
    """The ids of the moves that a move leads to, each with whether it is by a cancel."""
    move = definition.move
    links = [*((window.id, False) for window in move.follows), *((window.id, True) for window in move.cancels)]
    return [link for link in links if link[0] in moveset.moves]


def graph_rows(moveset: Moveset) -> list[list[str]]:
    """The moves' ids in rows. A row starts with an opener, and goes on with the moves that only it leads to."""
    moves = moveset.moves
    placed: set[str] = set()
    rows = []
    for first in sorted(moves, key=lambda name: not moves[name].move.opener):
        row = [] if first in placed else [first]
        for name in row:
            placed.add(name)
            following = (to for to, _ in links_of(moves[name], moveset) if not moves[to].move.opener)
            row += [to for to in following if to not in placed][:1]
        rows += [row] if row else []
    return rows


def describe_input(definition: MoveDef) -> str:
    wanted = definition.move.input
    if wanted is None:
        return message(N_("by itself"))
    templates = {"hold": N_("hold {button}"), "release": N_("release {button}")}
    words = message(templates[wanted.on], button=wanted.button) if wanted.on in templates else wanted.button
    if wanted.direction != "any":
        words = message(N_("{direction} + {input}"), direction=wanted.direction, input=words)
    return message(N_("{input} after {time:g} s"), input=words, time=wanted.charge) if wanted.charge else words
