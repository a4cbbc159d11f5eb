"""Judges each of a boss's skills: fair, unfair or harmless."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from editor.analysis.executor import Executor, PackedContent
from editor.analysis.fairness.answers import MIN_LEEWAY, Answer, find_answers, mixed_answers
from editor.analysis.fairness.input_plans import describe_plan
from editor.analysis.fairness.positions import start_positions
from editor.analysis.fairness.proofs import CounterProof, ProofGoal, find_proofs
from editor.analysis.fairness.skill_trial import Partner, SearchCost, SkillTrial, StartPosition
from editor.analysis.fights.fight import require_boss
from editor.documents.messages import message
from game.language import N_
from game.loading.problems import BadInput, suggest
from game.schema import content_keys
from game.schema.content import Content
from game.schema.declare import ticks
from game.sim.arena import action_of

REACTION = 0.25  # Seconds.


@dataclass(frozen=True)
class PositionResult:
    """The answers found from one position. `script` shows the best answer or, if there is none, the hit."""

    position: StartPosition
    hit: int | None  # The tick on which a player who stands still is hurt.
    answers: list[Answer]
    answered: bool
    cost: SearchCost
    script: str
    partner: Partner | None = None

    @property
    def leeway(self) -> int | None:
        return self.answers[0].leeway if self.answers else None


@dataclass(frozen=True)
class Verdict:
    """`skill` is a skill's attack id, or else the name of a way through a sequence or of an overlap."""

    skill: str
    dangerous: bool
    position_results: list[PositionResult]
    proofs: dict[ProofGoal, CounterProof | None]
    cost: SearchCost
    level: str

    @property
    def faults(self) -> list[str]:
        faults: list[str] = [
            message(
                N_(
                    "No answer that works for {leeway} ticks was found from {position} (x = {x:g})."
                    " The hit comes on tick {tick}. Plans tried: {plans:,}, over {ticks:,} ticks."
                ),
                leeway=MIN_LEEWAY,
                position=result.position.name,
                x=result.position.x,
                tick=result.hit,
                plans=result.cost.plans,
                ticks=result.cost.ticks,
            )
            for result in self.position_results
            if not result.answered
        ]
        templates = {
            "counter": N_(
                "No way to do the counter {name!r} unhurt was found from {positions} positions,"
                " in {plans:,} plans in all."
            ),
            "window": N_(
                "No way to land a hit in the window {name!r} unhurt was found from {positions} positions,"
                " in {plans:,} plans in all."
            ),
        }
        tried = {"positions": len(self.position_results), "plans": self.cost.plans}
        missed = [goal for goal, proof in self.proofs.items() if not proof]
        return faults + [message(templates[kind], name=name, **tried) for kind, name in missed]

    @property
    def word(self) -> Literal["fair", "unfair", "harmless"]:
        return "unfair" if self.faults else "fair" if self.dangerous else "harmless"

    @property
    def hardest_position(self) -> PositionResult:
        """The position whose best answer has the least leeway. Its script is the skill's witness."""
        return min(self.position_results, key=lambda result: (result.answered, result.hit is None, result.leeway or 0))

    def to_json(self) -> dict[str, Any]:
        goals: dict[str, dict[str, Any]] = {"counter": {}, "window": {}}
        for (kind, name), proof in self.proofs.items():
            goals[kind][name] = {"found": False}
            if proof:
                goals[kind][name] = {"found": True, "position": proof.position, "moves": proof.moves}
                goals[kind][name] |= {} if proof.spare is None else {"spare_ticks": proof.spare}
        return {
            "verdict": self.word,
            "faults": self.faults,
            "positions": [_position_json(result) for result in self.position_results],
            "counters": goals["counter"],
            "windows": goals["window"],
            "searched": {"plans": self.cost.plans, "ticks": self.cost.ticks},
        }


def _position_json(result: PositionResult) -> dict[str, Any]:
    found = [
        {"moves": describe_plan(answer.plan), "ticks": answer.leeway, "starts": answer.spans}
        for answer in result.answers
    ]
    place = result.position._asdict() | ({"partner": result.partner._asdict()} if result.partner else {})
    return {**place, "hit_tick": result.hit, "answered": result.answered, "answers": found}


def resolve_skills(content: Content, boss: str, names: list[str]) -> list[str]:
    """The attack ids of the named skills, each given with or without its boss. No names means all skills."""
    known = require_boss(content, boss).skills
    names = [content_keys.without_owner(name, boss) for name in names]
    for name in names:
        if name not in known:
            raise BadInput(f"{boss} has no skill {name!r}. {suggest(name, known)}")
    return [content_keys.attack_id(boss, name) for name in dict.fromkeys(names or known)]


def judge_all(content: Content, skills: list[str], reaction: float, executor: Executor) -> Iterator[Verdict]:
    packed = cache(lambda boss: PackedContent.for_boss(content, boss))
    return executor.map(
        _judge_job, ((packed(content_keys.split_attack_id(skill)[0]), skill, reaction) for skill in skills)
    )


def _judge_job(job: tuple[PackedContent, str, float]) -> Verdict:
    packed, skill, reaction = job
    return judge(packed.open(), skill, reaction)


def judge(content: Content, skill_id: str, reaction: float = REACTION) -> Verdict:
    """Judges one skill, for a player who gives no input until `reaction` seconds after the skill starts."""
    cost = SearchCost()
    trial_at = cache(lambda position: SkillTrial(content, skill_id, position, max(1, ticks(reaction)), cost))
    positions = start_positions(content, skill_id, lambda position: trial_at(position).playback().outcome.hurt)
    trials = [trial_at(position) for position in positions]
    results = [search_position(trial) for trial in trials]
    proofs = find_proofs([(trial, result.answers) for trial, result in zip(trials, results, strict=True)])
    dangerous = can_hurt(content, skill_id) or any(result.hit for result in results)
    return Verdict(
        skill_id, dangerous, results, proofs, cost, content.arenas[content_keys.split_attack_id(skill_id)[0]][0]
    )


def search_position(trial: SkillTrial, one_is_enough: bool = False) -> PositionResult:
    """Looks for every plain answer, or else for only the first answer of any kind, which is much quicker."""
    cost = trial.cost
    hurt, time, _ = trial.playback().outcome
    plans_before = cost.plans
    ticks_before = cost.ticks
    found = find_answers(trial) if hurt and not one_is_enough else []
    script = None if hurt else trial.witness(())
    while found and found[0].leeway >= MIN_LEEWAY and not (script := trial.witness(found[0].plan)):
        del found[0]
    for answer in mixed_answers(trial) if hurt and one_is_enough else ():
        if script := trial.witness(answer.plan):
            found = [answer]
            break
    shown_script = script or trial.script((), time + ticks(1))[0]
    searched = SearchCost(cost.plans - plans_before, cost.ticks - ticks_before)
    hit = time if hurt else None
    return PositionResult(trial.position, hit, found, bool(script), searched, shown_script, trial.staging.partner)


def can_hurt(content: Content, skill_id: str) -> bool:
    boss, name = content_keys.split_attack_id(skill_id)
    skill = content.bosses[boss].skills[name]
    has_hitboxes = any(
        content_keys.boss_file(boss, "patterns", pattern) in content.hit_data for pattern in skill.patterns
    )
    return has_hitboxes or any(action_of(event, content).hurts for event in skill.arena_events)
