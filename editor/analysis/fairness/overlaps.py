"""Judges two bosses' skills that can be under way at once, at several offsets in time."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement, count, product
from typing import NamedTuple

from editor.analysis.bots.safe_area import safe_area_at
from editor.analysis.fairness.positions import start_positions
from editor.analysis.fairness.skill_trial import Partner, SearchCost, SkillTrial, Staging, StartPosition
from editor.analysis.fairness.verdicts import Verdict, can_hurt, search_position
from editor.documents.messages import message
from game.language import N_
from game.schema.content import Content, Document
from game.schema.content_keys import attack_id, boss_folder, split_attack_id
from game.schema.declare import ticks
from game.sim import rooms

MAX_OVERLAPS = 64  # Pairs of skills, for one boss.
HIT_GAPS = (0, -20, 20)  # Ticks from one skill's first hit to the other's. They are also started together.


class Overlap(NamedTuple):
    """Two skills, by attack id. If both are of one kind of boss, `documents` has a copy of that, named `twin`."""

    first: str
    second: str
    level: str
    twin: str
    documents: dict[str, Document]

    @property
    def name(self) -> str:
        return f"{self.first} + {self.second}"


class _Threat(NamedTuple):
    """Where a skill hits a player who stands still, and when."""

    position: StartPosition
    hit: int


def overlaps_of(content: Content, boss: str) -> list[Overlap]:
    """Each pair of skills that can hurt, one of this boss and one of a boss that starts a fight beside it."""
    found: dict[str, Overlap] = {}
    for level in content.arenas[boss]:
        kinds = [each.kind for each in rooms.new_game(content, level).room.bosses]
        for pair in dict.fromkeys(pair for pair in combinations(kinds, 2) if boss in pair):
            other = pair[pair[0] == boss]
            if content.bosses[boss].takes_turns and content.bosses[other].takes_turns:
                continue
            own, others = _harmful_skills(content, boss), _harmful_skills(content, other)
            twin, documents = _twin_of(content, boss) if other == boss else ("", {})
            for first, second in combinations_with_replacement(own, 2) if twin else product(own, others):
                overlap = Overlap(first, second, level, twin, documents)
                found.setdefault(overlap.name, overlap)
    return list(found.values())


def _harmful_skills(content: Content, boss: str) -> list[str]:
    return [skill for name in content.bosses[boss].skills if can_hurt(content, skill := attack_id(boss, name))]


def _twin_of(content: Content, boss: str) -> tuple[str, dict[str, Document]]:
    """A boss's files under another name. A skill is fired by kind, so two of one kind could not be told apart."""
    twin = next(name for number in count(2) if (name := f"{boss}_{number}") not in content.foes)
    folder = f"{boss_folder(boss)}."
    own = {key.removeprefix(folder): data for key, data in content.documents.items() if key.startswith(folder)}
    return twin, {f"{boss_folder(twin)}.{name}": data for name, data in own.items()}


def judge_overlap(content: Content, overlap: Overlap, reaction: float) -> Verdict:
    """`content` must have the overlap's documents. The search ends at the first case that has no answer."""
    cost = SearchCost()
    results = []
    for skill_id, position, partner in _cases(content, overlap):
        staging = Staging(overlap.level, overlap.documents, partner)
        trial = SkillTrial(content, skill_id, position, max(1, ticks(reaction)), cost, staging)
        results.append(search_position(trial, one_is_enough=True))
        if not results[-1].answered:
            break
    return Verdict(overlap.name, True, results, {}, cost, overlap.level)


def _cases(content: Content, overlap: Overlap) -> Iterator[tuple[str, StartPosition, Partner]]:
    """Yields the skill that starts first, the position, and the skill that follows.

    Each boss is at a distance from which its skill hits. The player is between them, or has both on one side.
    """
    first, second = (_threats(content, skill, overlap.level) for skill in (overlap.first, overlap.second))
    second_id = attack_id(overlap.twin, split_attack_id(overlap.second)[1]) if overlap.twin else overlap.second
    other, other_hit = second[0]
    for place, hit in first:
        side = 1 if place.boss_x > place.x else -1
        distance = abs(other.boss_x - other.x)
        left, right = _floor_ends(content, overlap.level, place)
        margin = content.bosses[split_attack_id(second_id)[0]].body.width / 2
        is_between = left + margin <= place.x - side * distance <= right - margin
        x = place.x + (-side if is_between else side) * distance
        x = round(min(right - margin, max(left + margin, x)), 3)
        bosses = (overlap.first, place.boss_x, place.boss_y), (second_id, x, round(place.y + other.boss_y - other.y, 3))
        for offset in dict.fromkeys([*(hit - other_hit + gap for gap in HIT_GAPS), 0]):
            waits = [content.bosses[split_attack_id(skill)[0]].takes_turns for skill, _, _ in bosses]
            is_swapped = offset < 0 or (offset == 0 and waits[1])
            (skill_id, boss_x, boss_y), later = bosses[::-1] if is_swapped else bosses
            if not waits[not is_swapped]:
                name = message(
                    N_("{position}, between them, with {skill} {delay} ticks later")
                    if is_between
                    else N_("{position}, facing both, with {skill} {delay} ticks later"),
                    position=place.name,
                    skill=later[0],
                    delay=abs(offset),
                )
                yield skill_id, StartPosition(name, place.x, place.y, boss_x, boss_y), Partner(*later, abs(offset))


def _floor_ends(content: Content, level: str, place: StartPosition) -> tuple[float, float]:
    area = safe_area_at(content.levels[level], int(place.x), place.y)
    left = max([area.walls[0], *(x + 0.5 for x in area.edge_xs if x < place.x)])
    return left, min([area.walls[1], *(x - 0.5 for x in area.edge_xs if x > place.x)])


@lru_cache(maxsize=64)
def _threats(content: Content, skill_id: str, level: str) -> list[_Threat]:
    """Two of a skill's own positions: the middle one, and the one where the player has the least room behind them."""
    outcome_at = cache(
        lambda place: SkillTrial(content, skill_id, place, 1, SearchCost(), Staging(level)).playback().outcome
    )

    def room_behind(place: StartPosition) -> float:
        return abs(_floor_ends(content, level, place)[place.boss_x < place.x] - place.x)

    positions = start_positions(content, skill_id, lambda place: outcome_at(place).hurt, level)
    chosen = dict.fromkeys([positions[min(1, len(positions) // 3)], min(positions, key=room_behind)])
    return [_Threat(place, outcome_at(place).time) for place in chosen]
