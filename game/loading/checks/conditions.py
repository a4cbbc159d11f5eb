"""Checks that each condition parses and asks only what its asker can, and that each flag is both set and read."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from game.loading.checks.references import NameChecker, usage_problem
from game.loading.problems import Problem, UnknownName, suggest
from game.loading.tiled.classes import likely_intended
from game.schema.conditions import KEYWORDS, ConditionSyntaxError, Question, is_number, parse_condition, parts_of
from game.schema.content import Content
from game.schema.flag_usages import flag_usages
from game.schema.usages import CONDITION, Usage

ASKERS = {"enemies": ("for_enemies", "an enemy"), "bosses": ("for_bosses", "a boss")}

USES_NUMBERS_OF: tuple[str, ...] = ()


def check(content: Content) -> Iterator[Problem]:
    names = NameChecker(content)
    for usage in (usage for usage in content.usages if usage.kind == CONDITION):
        try:
            questions = [part for part in parts_of(parse_condition(usage.value)) if isinstance(part, Question)]
        except ConditionSyntaxError as error:
            yield usage_problem(content, usage, f"{usage.value[:60]!r} is not a condition. {error}")
            continue
        for question in questions:
            if condition := content.registry.conditions.get(question.name):
                yield from _question_problems(question, condition, usage, content, names)
            elif question.arguments:
                remedy = suggest(question.name, content.registry.conditions)
                yield usage_problem(content, usage, f"there is no condition {question.name!r}. {remedy}", UnknownName)
    yield from _flag_problems(content)


def _question_problems(
    question: Question, condition: Any, usage: Usage, content: Content, names: NameChecker
) -> Iterator[Problem]:
    permission, asker = ASKERS.get(usage.file.partition(".")[0], ("for_player", "a move, a level or a dialogue"))
    if not getattr(condition, permission):
        yield usage_problem(content, usage, f"{asker} cannot ask {question.name}. docs/conditions.md says who can.")
        return
    if condition.needs_senses and not getattr(content.tables.get(usage.file), "senses", True):
        yield usage_problem(content, usage, f"{question.name} looks for the target. Add [senses].")
    pairs = list(zip(condition.takes, question.arguments, strict=False))
    if len(question.arguments) != len(condition.takes) or any(k == "number" and not is_number(w) for k, w in pairs):
        wanted = f"({', '.join(kind.upper() for kind in condition.takes)})" if condition.takes else ""
        yield usage_problem(content, usage, f"write {question.name} as `{question.name}{wanted}`.")
        return
    for kind, word in pairs:
        yield from names.problems(usage, kind, word) if kind != "number" else ()


def _flag_problems(content: Content) -> Iterator[Problem]:
    """A word that nothing sets and that is close to a condition's name is an error. Other faults are warnings."""
    flags = flag_usages(content)
    conditions = tuple(content.registry.conditions)
    is_set = [name for name, flag in flags.items() if flag.writers]
    for name, flag in flags.items():
        is_name = re.fullmatch(r"[\w-]+", name) and name.lower() not in KEYWORDS and name not in conditions
        for usage in () if is_name else flag.writers:
            remedy = "Use letters, digits, _ and -, and no condition's name."
            yield usage_problem(content, usage, f"a flag cannot be called {name!r}. {remedy}")
        for usage in flag.readers:
            if not flag.writers and (meant := likely_intended(name, conditions)) and name not in content.saved_flags:
                yield usage_problem(
                    content, usage, f"there is no condition {name!r}. Did you mean {meant}?", UnknownName
                )
            elif fault := _why_never_on(name, usage, flag.writers, is_set, content):
                yield replace(usage_problem(content, usage, fault), severity="warning")


def _why_never_on(name: str, reader: Usage, writers: list[Usage], is_set: list[str], content: Content) -> str:
    if not writers:
        meant = likely_intended(name, tuple(is_set))
        remedy = f"Did you mean {meant}?" if meant else "Set it with a switch or with set_flag."
        return f"{name!r} is no condition, and nothing sets a flag of that name. {remedy}"
    in_other_levels = all(each.file.startswith("levels.") and each.file != reader.file for each in writers)
    if reader.file.startswith("levels.") and in_other_levels and name not in content.saved_flags:
        return f"the flag {name} is set only in another level. Declare it in content/flags.toml to keep it."
    return ""
