"""Judges each of a boss's skills: fair, unfair or harmless."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from editor.analysis.executor import Executor, PackedContent
from editor.analysis.fairness.answers import MIN_LEEWAY, Answer, find_answers
from editor.analysis.fairness.input_plans import describe_plan
from editor.analysis.fairness.positions import start_positions
from editor.analysis.fairness.proofs import CounterProof, ProofGoal, find_proofs
from editor.analysis.fairness.skill_trial import SearchCost, SkillTrial, StartPosition
from editor.analysis.fights.fight import require_boss
from game.loading.problems import BadInput, suggest
from game.schema.bosses import DANGEROUS_ACTIONS
from game.schema.content import Content
from game.schema.declare import ticks

REACTION = 0.25  # Seconds.


@dataclass(frozen=True)
class PositionResult:
    """What was found from one position. `script` shows its best answer or, if it has none, the hit."""

    position: StartPosition
    hit: int | None  # The tick on which a player who stands still is hurt.
    answers: list[Answer]
    answered: bool
    effort: SearchCost
    script: str

    @property
    def leeway(self) -> int | None:
        return self.answers[0].leeway if self.answers else None


@dataclass(frozen=True)
class Verdict:
    skill: str
    dangerous: bool
    position_results: list[PositionResult]
    proofs: dict[ProofGoal, CounterProof | None]
    effort: SearchCost

    @property
    def faults(self) -> list[str]:
        faults = [
            f"No answer that works for {MIN_LEEWAY} ticks was found from {each.position.name} (x = {each.position.x:g})."
            f" The hit comes on tick {each.hit}. Plans tried: {each.effort.plans:,}, over {each.effort.ticks:,} ticks."
            for each in self.position_results
            if not each.answered
        ]
        tried = f"from {len(self.position_results)} positions, in {self.effort.plans:,} plans in all"
        deeds = {"counter": "do the counter", "window": "land a hit in the window"}
        missed = [goal for goal, feat in self.proofs.items() if not feat]
        return faults + [f"No way to {deeds[sort]} {name!r} unhurt was found {tried}." for sort, name in missed]

    @property
    def word(self) -> Literal["fair", "unfair", "harmless"]:
        return "unfair" if self.faults else "fair" if self.dangerous else "harmless"

    @property
    def hardest_position(self) -> PositionResult:
        """The position whose best answer has the least leeway. Its script is the skill's witness."""
        return min(self.position_results, key=lambda each: (each.answered, each.hit is None, each.leeway or 0))

    def to_json(self) -> dict[str, Any]:
        goals: dict[str, dict[str, Any]] = {"counter": {}, "window": {}}
        for (sort, name), feat in self.proofs.items():
            goals[sort][name] = {"found": False}
            if feat:
                goals[sort][name] = {"found": True, "position": feat.position, "moves": feat.moves}
                goals[sort][name] |= {} if feat.spare is None else {"spare_ticks": feat.spare}
        return {
            "verdict": self.word,
            "faults": self.faults,
            "positions": [_position_json(finding) for finding in self.position_results],
            "counters": goals["counter"],
            "windows": goals["window"],
            "searched": {"plans": self.effort.plans, "ticks": self.effort.ticks},
        }


def _position_json(finding: PositionResult) -> dict[str, Any]:
    found = [
        {"moves": describe_plan(each.plan), "ticks": each.leeway, "starts": each.spans} for each in finding.answers
    ]
    return {**finding.position._asdict(), "hit_tick": finding.hit, "answered": finding.answered, "answers": found}


def resolve_skills(content: Content, boss: str, names: list[str]) -> list[str]:
    """The full ids of these skills, each given with or without its boss; of all, if none is given."""
    known, names = require_boss(content, boss).skills, [name.removeprefix(f"{boss}.") for name in names]
    for name in names:
        if name not in known:
            raise BadInput(f"{boss} has no skill {name!r}. {suggest(name, known)}")
    return [f"{boss}.{name}" for name in dict.fromkeys(names or known)]


def judge_all(content: Content, skills: list[str], reaction: float, executor: Executor) -> Iterator[Verdict]:
    parcel = cache(lambda boss: PackedContent.of(content, boss))
    return executor.map(_judge_job, ((parcel(skill.partition(".")[0]), skill, reaction) for skill in skills))


def _judge_job(job: tuple[PackedContent, str, float]) -> Verdict:
    parcel, skill, reaction = job
    return judge(parcel.open(), skill, reaction)


def judge(content: Content, full_id: str, reaction: float = REACTION) -> Verdict:
    """No input comes until `reaction` seconds after the skill starts."""
    effort = SearchCost()
    trial_at = cache(lambda position: SkillTrial(content, full_id, position, max(1, ticks(reaction)), effort))
    places = start_positions(content, full_id, lambda position: trial_at(position).course().outcome.hurt)
    trials = [trial_at(position) for position in places]
    findings = [_search_position(trial) for trial in trials]
    done = find_proofs([(trial, finding.answers) for trial, finding in zip(trials, findings, strict=True)])
    dangerous = _can_hurt(content, full_id) or any(finding.hit for finding in findings)
    return Verdict(full_id, dangerous, findings, done, effort)


def _search_position(trial: SkillTrial) -> PositionResult:
    effort, (hurt, time) = trial.effort, trial.course().outcome
    plans, spent = effort.plans, effort.ticks
    found = find_answers(trial) if hurt else []
    script = None if hurt else trial.witness(())
    while found and found[0].leeway >= MIN_LEEWAY and not (script := trial.witness(found[0].plan)):
        del found[0]
    shown = script or trial.script((), time + ticks(1))[0]
    searched = SearchCost(effort.plans - plans, effort.ticks - spent)
    return PositionResult(trial.position, time if hurt else None, found, bool(script), searched, shown)


def _can_hurt(content: Content, full_id: str) -> bool:
    boss, _, name = full_id.partition(".")
    skill = content.bosses[boss].skills[name]
    blows = any(f"bosses.{boss}.patterns.{pattern}" in content.hit_data for pattern in skill.patterns)
    return blows or any(event.action in DANGEROUS_ACTIONS for event in skill.arena_events)
