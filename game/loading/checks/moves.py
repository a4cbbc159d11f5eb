"""Checks that each moveset is a sound graph, and that each move can be performed."""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations

from game.loading.problems import Problem
from game.schema import content_keys as keys
from game.schema.content import Content
from game.schema.declare import ticks
from game.schema.moves import Move
from game.schema.moveset import MoveDef, Moveset

USES_FILES = (*keys.MOVE_FILES, "player.", "items", "controls", "clips.player")
USES_NUMBERS_OF = (*keys.MOVE_FILES, "clips.player")


def check(content: Content) -> Iterator[Problem]:
    index = content.move_index
    swaps = [(item.weapon.form, item.weapon.weapon) for item in content.items.values() if item.weapon]
    pairs = [*((name, form.weapon) for name, form in index.forms.items()), *swaps]
    movesets = [
        index.moveset(form, weapon) for form, weapon in pairs if form in index.forms and weapon in index.weapons
    ]
    problems = [problem for moveset in movesets for problem in (*_input_clashes(moveset), *_instant_loops(moveset))]
    yield from dict.fromkeys(problems)
    reached = {each.key for moveset in movesets for each in _reachable(moveset)}
    for each in dict.fromkeys(each for moveset in movesets for each in moveset.moves.values()):
        if each.key not in reached:
            remedy = "List it in another move's `follows` or `cancels`, or give it an input and `opener = true`."
            yield Problem(f"Nothing leads to the move {each.move.id}. {remedy}", each.key, severity="warning")
    for each in content.moves.values():
        yield from _move_problems(each, content)


def _links(move: Move) -> list[str]:
    return [*(window.id for window in move.follows), *(window.id for window in move.cancels)]


def _spread(moveset: Moveset, start: Iterable[str], leads_to: Callable[[Move], list[str]]) -> list[MoveDef]:
    """The moves with these ids, and all that they lead to."""
    found = [moveset.moves[name] for name in start if name in moveset.moves]
    for each in found:
        following = (moveset.moves[name] for name in leads_to(each.move) if name in moveset.moves)
        found += [other for other in following if other not in found]
    return found


def _reachable(moveset: Moveset) -> list[MoveDef]:
    return _spread(moveset, (name for name, it in moveset.moves.items() if it.move.opener and it.move.input), _links)


def _input_clashes(moveset: Moveset) -> Iterator[Problem]:
    """Two moves clash if nothing tells them apart, and both open or both come from one move."""
    for moves in (*moveset.by_input.values(), moveset.automatic):
        for first, second in combinations(moves, 2):
            if _what_starts(first.move) == _what_starts(second.move) and _start_together(
                first.move, second.move, moveset
            ):
                remedy = "Give one another direction, charge, `when` or `priority`, or make it follow a move."
                names = f"{second.move.id} has the same input as {first.move.id}"
                yield Problem(f"{names}, so it never starts. {remedy}", f"{second.key}.input")


def _what_starts(move: Move) -> tuple[object, ...]:
    held = (move.input.direction, ticks(move.input.charge)) if move.input else ()
    return *held, move.when.split(), move.priority


def _start_together(first: Move, second: Move, moveset: Moveset) -> bool:
    if first.opener and second.opener and first.input:
        return True
    for each in moveset.moves.values():
        for windows in (each.move.follows, each.move.cancels):
            spans = [(window.start, window.end) for window in windows if window.id in (first.id, second.id)]
            if len(spans) == 2 and spans[0] == spans[1]:
                return True
    return False


def _instant_loops(moveset: Moveset) -> Iterator[Problem]:
    def at_once(move: Move) -> list[str]:
        """The moves that cut this one short as it starts, with no new press."""
        following = (moveset.moves.get(window.id) for window in move.cancels if not ticks(window.start))
        return [it.move.id for it in following if it and (it.move.input is None or it.move.input.on == "hold")]

    for each in moveset.moves.values():
        if each.move.cancels and each in _spread(moveset, at_once(each.move), at_once):
            message = f"{each.move.id} is in a loop of cancels that takes no time. Give one of its windows a start."
            yield Problem(message, f"{each.key}.cancels")


def _move_problems(definition: MoveDef, content: Content) -> Iterator[Problem]:
    move, key = definition.move, definition.key
    clip = content.clips["player"].clips.get(move.pattern.clip) if "player" in content.clips else None
    if move.timed_by_clip and clip and (clip.loop or not clip.speed or "open" not in clip.events):
        remedy = "Give it an `open` event and a speed above 0, and do not loop it."
        yield Problem(f"The clip {move.pattern.clip} cannot make a swing. {remedy}", f"{key}.pattern.clip")
    if move.timed_by_clip and (
        move.pattern.telegraph or move.pattern.windup or move.pattern.active or move.pattern.recovery
    ):
        message = f"{move.id} is timed by its clip, so its stages' times do nothing. Remove them or `timed_by_clip`."
        yield Problem(message, f"{key}.timed_by_clip", severity="warning")
    if move.cost and not move.cost_stat:
        yield Problem(f"{move.id} has a cost. Give it a `cost_stat`, which pays that.", f"{key}.cost")
    if move.cost and move.cost_stat and f"player.stats.{move.cost_stat}" in content.unused_tables:
        message = (
            f"The player has no {move.cost_stat}, so {move.id} never starts. Add [{move.cost_stat}] to their stats."
        )
        yield Problem(message, f"{key}.cost_stat", severity="warning")
    if move.while_held and (not move.input or move.input.on == "release"):
        yield Problem("Only a move that a press or a hold starts can last while held.", f"{key}.while_held")
    if move.input and move.input.charge and move.input.on == "press":
        yield Problem('A press has no charge. Add on = "release" or on = "hold".', f"{key}.input.charge")
    if move.input and not (
        content.controls.keyboard.get(move.input.button) or content.controls.pad.get(move.input.button)
    ):
        message = f"The button {move.input.button} has no key. Bind it in content/controls.toml."
        yield Problem(message, f"{key}.input.button", severity="warning")
    for kind, windows in (("follows", move.follows), ("cancels", move.cancels)):
        for window in windows:
            if window.end is not None and window.end < window.start:
                message = f"The window for {window.id} closes before it opens."
                yield Problem(message, f"{key}.{kind}.{window.id}.end", severity="warning")
