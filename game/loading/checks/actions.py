"""Checks that each call of an action has the target that it needs, and that each boss has an arena."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from game.loading.checks.references import NameChecker, usage_problem
from game.loading.problems import BadInput, Problem, UnknownName, suggest
from game.loading.validation import validate
from game.schema import content_keys as keys
from game.schema.actions import ActionCall, parse_actions
from game.schema.content import Content
from game.schema.flag_usages import FLAG
from game.schema.memo import cache_by_identity
from game.schema.registry import Registry
from game.schema.usages import ACTION, ACTIONS_TEXT, Usage

USES_NUMBERS_OF: tuple[str, ...] = ()


def check(content: Content) -> Iterator[Problem]:
    for boss in sorted(content.bosses.keys() - content.arenas.keys()):
        message = f"The boss has no arena. Make levels/{boss}.tmx, or give a level an object of the class boss."
        yield Problem(message, keys.boss_settings(boss), severity="warning")
    names = NameChecker(content)
    for usage in content.usages:
        if usage.kind == ACTIONS_TEXT:
            for fault in _text_faults(usage.key, usage.value, content.registry):
                yield usage_problem(content, usage, fault.message, type(fault))
        elif usage.kind == ACTION and (action := content.registry.actions.get(usage.value.action)):
            yield from _call_problems(usage, action, content, names)


@cache_by_identity
def _text_faults(key: str, text: str, registry: Registry) -> list[Problem]:
    try:
        for settings in parse_actions(text):
            validate("", settings, ActionCall, registry)
    except BadInput as bad:
        return bad.problems
    except ValueError as error:
        return [Problem(f"{error}.")]
    return []


def _call_problems(usage: Usage, action: Any, content: Content, names: NameChecker) -> Iterator[Problem]:
    call: ActionCall = usage.value
    at_target = usage._replace(key=f"{usage.key}.target")
    if (action.is_cutscene or action.needs_duration) and not call.duration:
        what = "A cutscene" if action.is_cutscene else call.action
        yield usage_problem(content, usage, f"{what} must end. Give it a duration.")
    if (action.aims_camera or action.target_kind == "actor") and not call.at:
        yield usage_problem(content, usage, f"{call.action} needs `at`, which is the name of a level object.")
    if usage.file == "cutscenes" and (action.is_cutscene or action.target_kind == "cutscene"):
        yield usage_problem(content, usage, "A cutscene cannot play inside another. Use `say` for a line.")
    if action.target_kind == "stat" and not call.amount:
        yield replace(
            usage_problem(content, usage, f"{call.action} does nothing without an amount."), severity="warning"
        )
    if call.at:
        yield from _missing_objects(usage._replace(key=f"{usage.key}.at"), "", call.at, content)
    if action.target_class:
        yield from _missing_objects(at_target, action.target_class, call.target, content)
    elif not action.target_kind:
        if call.target:
            yield usage_problem(content, at_target, f"{call.action} acts on the whole arena. Remove its target.")
    elif not call.target or (action.target_kind == FLAG and not re.fullmatch(r"[\w-]+", call.target)):
        wanted = action.target_kind.replace("_", " ")
        yield usage_problem(content, usage, f"{call.action} needs the name of a {wanted} as its target.")
    elif action.target_kind != FLAG:
        yield from names.problems(at_target, action.target_kind, call.target)


def _missing_objects(usage: Usage, kind: str, name: str | None, content: Content) -> Iterator[Problem]:
    """An action whose object a level lacks is skipped there. It is an error only in a level named after its boss."""
    folder, _, owner = usage.file.partition(".")
    boss = keys.boss_of(usage.file) if folder == "bosses" else ""
    wanted = f"{kind or 'object'} named {name!r}" if name else kind
    places = [[owner]] if folder == "levels" else [[each] for each in content.arenas.get(boss, ())]
    for levels in places if boss or places else [list(content.levels)]:
        known = [obj.name for each in levels for obj in content.levels[each].objects if kind in ("", obj.props.type)]
        if not known or (name and name not in known):
            where = f"The arena {levels[0]}" if boss else "This level" if places else "The game"
            problem = usage_problem(
                content,
                usage,
                f"{where} has no {wanted}. {suggest(name or '', sorted(set(known) - {''}))}",
                UnknownName,
            )
            yield problem if levels == [boss] else replace(problem, severity="warning")
