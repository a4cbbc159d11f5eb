"""What a tuning should achieve: a win rate, a fight's length or a skill's share of the damage, each for one bot."""

import math
from dataclasses import dataclass, replace

from editor.analysis.bots.bot import profile_of
from editor.analysis.fights.fight import FightSetup
from editor.analysis.fights.fight_stats import FightStats
from editor.documents.messages import joined, message
from game.language import N_
from game.loading.problems import BadInput, suggest
from game.schema.content import Content
from game.schema.content_keys import attack_id

WIN_RATE, WIN_SECONDS, DAMAGE_SHARE = "win_rate", "win_seconds", "damage_share"
TOLERANCES = {WIN_RATE: 0.1, WIN_SECONDS: 0.1, DAMAGE_SHARE: 0.05}  # Each way. That of a length is a share of it.


@dataclass(frozen=True)
class Goal:
    """It is met by a value from `low` to `high`. With no `bot`, it is for the search's own."""

    measure: str
    low: float
    high: float
    target: float | None = None  # None if it was given as a range.
    bot: str = ""
    skill: str = ""

    @property
    def name(self) -> str:
        return f"{self.bot}:" * bool(self.bot) + self.measure + f".{self.skill}" * bool(self.skill)

    @property
    def bounds(self) -> tuple[float, float]:
        """The least and the most that meet it, among the values that are possible."""
        return self.clamped(self.low), self.clamped(self.high)

    def clamped(self, value: float) -> float:
        return max(0.0, value if self.measure == WIN_SECONDS else min(1.0, value))

    def value_in(self, stats: FightStats) -> float | None:
        """None if the fights say nothing of it, as when none was won."""
        if not self.evidence_in(stats):
            return None
        if self.measure == DAMAGE_SHARE:
            score = (stats.skills | stats.others).get(self.skill)
            return (score.damage if score else 0) / (stats.damage * stats.runs)
        return stats.win_rate if self.measure == WIN_RATE else stats.win_seconds()

    def evidence_in(self, stats: FightStats) -> int:
        """How many of the fights say something of it."""
        if self.measure == DAMAGE_SHARE:
            return stats.runs - stats.unhurt if stats.damage else 0
        return stats.runs if self.measure == WIN_RATE else stats.wins

    def is_met_by(self, value: float | None) -> bool:
        return value is not None and self.low <= round(value, 9) <= self.high

    def miss_of(self, value: float) -> float:
        """How far off a value is: -1 at `low` and 1 at `high`. Lengths are compared by their ratio."""
        low, high = self._scaled(self.low), self._scaled(self.high)
        return (2 * self._scaled(value) - low - high) / (high - low)

    def value_at(self, miss: float) -> float:
        """The inverse of `miss_of`."""
        low, high = self._scaled(self.low), self._scaled(self.high)
        scaled = (miss * (high - low) + low + high) / 2
        return self.clamped(math.expm1(scaled) if self.measure == WIN_SECONDS else scaled)

    def _scaled(self, value: float) -> float:
        return math.log1p(value) if self.measure == WIN_SECONDS else value


def parse_goal(text: str) -> Goal:
    """Parses [BOT:]NAME=VALUE or [BOT:]NAME=FROM:TO. Raises `BadInput`."""
    name, _, wanted = text.partition("=")
    bot, _, name = name.strip().rpartition(":")
    measure, _, skill = name.partition(".")
    if measure not in TOLERANCES or bool(skill) != (measure == DAMAGE_SHARE):
        raise BadInput(
            message(
                N_(
                    "{name!r} is not a goal. The goals are win_rate, win_seconds and damage_share.SKILL."
                    " A bot's name may come first, as in novice:win_rate=0.2."
                ),
                name=name,
            )
        )
    try:
        numbers = [float(word) for word in wanted.split(":")]
    except ValueError:
        numbers = []
    if len(numbers) not in (1, 2) or not all(map(math.isfinite, numbers)):
        raise BadInput(message(N_("{text!r} needs a number, or a range as FROM:TO, after its = sign."), text=text))
    if measure == WIN_SECONDS and (min(numbers) < 0 or max(numbers) < 1):
        raise BadInput(message(N_("{text!r} needs a length of a second or more."), text=text))
    if measure != WIN_SECONDS and not 0 <= min(numbers) <= max(numbers) <= 1:
        raise BadInput(message(N_("{text!r} needs a share from 0 to 1, such as 0.6 for 60%."), text=text))
    if len(numbers) == 2:
        if numbers[1] - numbers[0] < 1e-9:
            raise BadInput(message(N_("The range in {text!r} is empty. FROM must be less than TO."), text=text))
        return Goal(measure, numbers[0], numbers[1], None, bot, skill)
    (target,) = numbers
    tolerance = TOLERANCES[measure] * (target if measure == WIN_SECONDS else 1)
    return Goal(measure, round(target - tolerance, 9), round(target + tolerance, 9), target, bot, skill)


def checked_goals(content: Content, setup: FightSetup, bosses: list[str], goals: list[Goal]) -> list[Goal]:
    """The goals, each with its bot and its skill's attack id. Raises `BadInput` if they contradict each other."""
    if not goals:
        raise BadInput(message(N_("Name at least one goal.")))
    skills = [attack_id(boss, name) for boss in bosses for name in content.bosses[boss].skills]
    checked = []
    for goal in goals:
        profile_of(content, goal.bot or setup.bot)
        skill = goal.skill if "." in goal.skill or not goal.skill else attack_id(setup.boss, goal.skill)
        if skill and skill not in skills:
            raise BadInput(
                message(N_("This fight has no skill {name!r}. {hint}"), name=goal.skill, hint=suggest(skill, skills))
            )
        checked.append(replace(goal, bot=goal.bot or setup.bot, skill=skill))
    checked = list(dict.fromkeys(checked))
    for bot in dict.fromkeys(goal.bot for goal in checked):
        _refuse_contradictions([goal for goal in checked if goal.bot == bot], setup.limit)
    return checked


def _refuse_contradictions(goals: list[Goal], limit: int) -> None:
    """The goals are those of one bot."""

    def least(goal: Goal) -> float:
        return goal.low if goal.target is None else goal.target

    def refuse(culprits: list[Goal], reason: str) -> None:
        names = joined(dict.fromkeys(goal.name for goal in culprits))
        raise BadInput(message(N_("The goals contradict each other ({names}): {reason}"), names=names, reason=reason))

    names = [goal.name for goal in goals]
    lengths = [goal for goal in goals if goal.measure == WIN_SECONDS]
    shares = [goal for goal in goals if goal.measure == DAMAGE_SHARE]
    never_wins = [goal for goal in goals if goal.measure == WIN_RATE and goal.target == 0]
    if twice := [goal for goal in goals if names.count(goal.name) > 1]:
        refuse(twice, message(N_("one measure has two values. Give it one, or a range.")))
    if lengths and never_wins:
        refuse([*never_wins, *lengths], message(N_("a bot that never wins has no length of a win.")))
    if round(sum(map(least, shares)), 9) > 1:
        refuse(shares, message(N_("the shares add up to more than all of the damage.")))
    if lengths and least(lengths[0]) > limit:
        raise BadInput(
            message(
                N_("{name} cannot be met, since a fight times out at {limit} s."), name=lengths[0].name, limit=limit
            )
        )
