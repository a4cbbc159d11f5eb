"""The language of conditions, such as `player_above(2) for 1.5 and not (alarm or hp_below(0.5))`.

A condition is parsed into a tree, and is never evaluated as Python. `game/sim/conditions.py` answers one.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Annotated, NamedTuple

from game.schema.declare import Syntax

ConditionText = Annotated[str, Syntax("condition")]
KEYWORDS = ("and", "or", "not", "for")
MAX_WORDS = 200
MAX_NUMBER = 1e6
_TOKEN = re.compile(r"[\w.-]+|\S")
_NUMBER = re.compile(r"-?(\d+\.?\d*|\.\d+)")
_NAME = re.compile(r"[\w-]+(\.[\w-]+)*")
_OTHER_SPELLINGS = {"&": "and", "|": "or", "!": "not"}


class Question(NamedTuple):
    """A registered condition with its arguments, or else the name of a flag."""

    name: str
    arguments: tuple[str, ...] = ()


class Operation(NamedTuple):
    operator: str  # One of the keywords.
    operands: tuple["Expression", ...]
    seconds: float = 0.0  # For `for`.
    text: str = ""  # For `for`: what must last, as it is written. Its clock is stored under this.


Expression = Question | Operation


class ConditionSyntaxError(ValueError):
    pass


def is_number(word: str) -> bool:
    return bool(_NUMBER.fullmatch(word)) and abs(float(word)) <= MAX_NUMBER


@lru_cache(maxsize=4096)
def parse_condition(text: str) -> Expression:
    """From the loosest to the tightest, the operators are `or`, `and`, `for` and `not`."""
    parser = _Parser(_TOKEN.findall(text))
    if len(parser.words) > MAX_WORDS:
        raise ConditionSyntaxError(f"It is over the limit of {MAX_WORDS} words and brackets.")
    expression = parser.any_of()
    if parser.next_word:
        raise parser.unexpected("`and` or `or`")
    return expression


def parts_of(expression: Expression) -> Iterator[Expression]:
    """An expression and all that it contains, the innermost first."""
    for operand in expression.operands if isinstance(expression, Operation) else ():
        yield from parts_of(operand)
    yield expression


def questions_in(text: str) -> list[Question]:
    """What a condition asks. One that is empty or does not parse asks nothing."""
    try:
        return [part for part in dict.fromkeys(parts_of(parse_condition(text))) if isinstance(part, Question)]
    except ConditionSyntaxError:
        return []


class _Parser:
    def __init__(self, words: list[str]) -> None:
        self.words = words
        self.position = 0

    @property
    def next_word(self) -> str:
        return self.words[self.position] if self.position < len(self.words) else ""

    def accept(self, word: str) -> bool:
        found = self.next_word.lower() == word
        self.position += found
        return found

    def take(self, is_wanted: Callable[[str], object], wanted: str) -> str:
        if not is_wanted(word := self.next_word):
            raise self.unexpected(wanted)
        self.position += 1
        return word

    def unexpected(self, wanted: str) -> ConditionSyntaxError:
        word = self.next_word
        if word[:1] in ("<", ">", "="):
            return ConditionSyntaxError(
                "A condition cannot compare. Put the number in its brackets, as in has(geo, 3)."
            )
        if word in _OTHER_SPELLINGS:
            return ConditionSyntaxError(f"Write `{_OTHER_SPELLINGS[word]}` in place of `{word}`.")
        return ConditionSyntaxError(f"It needs {wanted} {f'in place of `{word}`' if word else 'at its end'}.")

    def any_of(self) -> Expression:
        return self._joined("or", lambda: self._joined("and", self._lasting))

    def _joined(self, operator: str, read: Callable[[], Expression]) -> Expression:
        operands = [read()]
        while self.accept(operator):
            operands.append(read())
        return Operation(operator, tuple(operands)) if len(operands) > 1 else operands[0]

    def _lasting(self) -> Expression:
        start = self.position
        operand = self._single()
        text = " ".join(self.words[start : self.position])
        if not self.accept("for"):
            return operand
        return Operation("for", (operand,), float(self.take(is_number, "a number of seconds")), text)

    def _single(self) -> Expression:
        if self.accept("not"):
            return Operation("not", (self._single(),))
        if self.accept("("):
            inner = self.any_of()
            self.take(")".__eq__, "`)`")
            return inner
        name = self.take(lambda word: _NAME.fullmatch(word) and word.lower() not in KEYWORDS, "a name")
        arguments: list[str] = []
        if self.accept("(") and not self.accept(")"):
            while not arguments or self.accept(","):
                arguments.append(self.take(lambda word: _NAME.fullmatch(word) or is_number(word), "a name or a number"))
            self.take(")".__eq__, "`)`")
        return Question(name, tuple(arguments))
