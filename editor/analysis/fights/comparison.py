"""Compares the player's forms, moves or charms, by fighting with and without each on the same seeds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from editor.analysis.executor import Executor, PackedContent
from editor.analysis.fights.fight import FightSetup, require_boss
from editor.analysis.fights.fight_batch import fight_job
from editor.analysis.fights.fight_stats import FightStats
from editor.analysis.presses import name_in_events
from game.schema.content import Content
from game.schema.moves import Move

Subject = Literal["forms", "moves", "charms"]


@dataclass
class Variant:
    """Fights in one form alone, without one move, or with one charm."""

    subject: Subject
    name: str
    setup: FightSetup
    stats: FightStats


def is_no_worse(one: FightStats, other: FightStats) -> bool:
    """In all of its win rate, the damage that it deals in a second, and the damage that it takes for that."""
    costs_no_more = one.damage * other.damage_dealt <= other.damage * one.damage_dealt
    return one.win_rate >= other.win_rate and one.damage_rate >= other.damage_rate and costs_no_more


class Comparison:
    """`usual` has the fights of the bot as it is, which a `FightBatch` with the same setup and runs fills in."""

    def __init__(
        self, content: Content, setup: FightSetup, runs: int, subjects: list[Subject], usual: FightStats
    ) -> None:
        require_boss(content, setup.boss)
        self.usual = usual
        self._content = content
        self._runs = runs
        moves = (
            name_in_events(form, each.move)
            for form in content.forms
            for each in content.move_index.moveset(form).moves.values()
            if _is_chosen(each.move)
        )
        setups: dict[Subject, dict[str, FightSetup]] = {
            "forms": {form: replace(setup, form=form) for form in content.forms},
            "moves": {move: replace(setup, without=(move,)) for move in moves},
            "charms": {
                name: replace(setup, item=name) for name, it in content.items.items() if it.slots or it.modifier
            },
        }
        self.variants = [
            Variant(subject, name, own, FightStats({}))
            for subject in setups
            if subject in subjects
            for name, own in setups[subject].items()
        ]

    @property
    def size(self) -> int:
        return self._runs * len(self.variants)

    def run(self, executor: Executor) -> Iterator[None]:
        packed = PackedContent.for_boss(self._content, self.variants[0].setup.boss) if self.variants else None
        jobs = (
            (index, packed, replace(each.setup, seed=each.setup.seed + run))
            for run in range(self._runs)
            for index, each in enumerate(self.variants)
            if packed
        )
        for index, result in executor.map(fight_job, jobs):
            self.variants[index].stats.add(result)
            yield

    def uses_and_damage(self, variant: Variant) -> tuple[float, float]:
        """In a fight, on average. A move's are from the fights with it, and the others' are of all moves together."""
        stats = self.usual if variant.subject == "moves" else variant.stats
        scores = [it for name, it in stats.moves.items() if variant.subject != "moves" or name == variant.name]
        return sum(it.uses for it in scores) / max(1, stats.runs), sum(it.damage for it in scores) / max(1, stats.runs)

    def is_worth_using(self, variant: Variant) -> bool | None:
        """False if the bot did no worse in any way with another form, without the move, or without the charm.

        None if the bot never tried it, or if its fights are not all done.
        """
        if variant.stats.runs < self._runs or not self.uses_and_damage(variant)[0]:
            return None
        if variant.subject == "forms":
            others = (it.stats for it in self.variants if it.subject == "forms" and it is not variant)
            return not any(is_no_worse(it, variant.stats) and not is_no_worse(variant.stats, it) for it in others)
        with_it, without = (self.usual, variant.stats) if variant.subject == "moves" else (variant.stats, self.usual)
        return not is_no_worse(without, with_it)

    def to_json(self) -> dict[str, Any]:
        document: dict[str, Any] = {}
        for each in self.variants:
            uses, damage = self.uses_and_damage(each)
            row = {
                key: value for key, value in each.stats.to_json().items() if key not in ("skills", "others", "moves")
            }
            row |= {"uses": round(uses, 2), "damage": round(damage, 2), "worth_using": self.is_worth_using(each)}
            document.setdefault(each.subject, {})[each.name] = row
        return document


def _is_chosen(move: Move) -> bool:
    """Whether a player can do without a move. What the attack button gives when it is only tapped cannot be avoided."""
    wanted = move.input
    is_plain = wanted and (wanted.button, wanted.on, wanted.direction) == ("attack", "press", "any")
    return wanted is not None and not is_plain and move.category != "movement"
