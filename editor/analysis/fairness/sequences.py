"""Judges a boss's sequences, one way through their branches at a time."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from editor.analysis.fairness.positions import start_positions
from editor.analysis.fairness.skill_trial import SearchCost, SkillTrial, Staging
from editor.analysis.fairness.verdicts import Verdict, can_hurt, search_position
from game.schema.bosses import END, ArenaNode, BranchNode, Node, Sequence, SkillNode
from game.schema.content import Content, Document
from game.schema.content_keys import attack_id, boss_file, split_attack_id
from game.schema.declare import ticks

MAX_WAYS = 8  # For one sequence.
MAX_VISITS = 2  # A way ends where it would come to one node more often than this.
MAX_PATHS = 2000  # Paths through the branches that are looked at, of which many may do the same.


class Way(NamedTuple):
    """The nodes that a sequence runs for one choice at each branch. `documents` has it as a sequence of only those."""

    sequence: str  # Its attack id.
    nodes: tuple[str, ...]
    documents: dict[str, Document]

    @property
    def name(self) -> str:
        return f"{self.sequence}: {' > '.join(self.nodes)}"


def ways_of(content: Content, boss: str, name: str) -> tuple[list[Way], bool]:
    """The different ways through a sequence, and whether that is all of them."""
    sequence = content.bosses[boss].sequences[name]
    paths = list(islice(_paths(sequence), MAX_PATHS))
    ways = sorted(dict.fromkeys(filter(None, map(_acting_part, paths))), key=len)
    key = boss_file(boss, "sequences", name)
    written = {node["id"]: node for node in content.documents[key]["nodes"]}
    found = []
    for way in ways[:MAX_WAYS]:
        nodes = [{it: value for it, value in written[node].items() if it != "next"} for node in way]
        nodes = [node | {"id": f"step{number}"} for number, node in enumerate(nodes, 1)]
        found.append(Way(attack_id(boss, name), way, {key: content.documents[key] | {"nodes": nodes}}))
    return found, len(ways) <= MAX_WAYS and len(paths) < MAX_PATHS


def _paths(sequence: Sequence) -> Iterator[tuple[Node, ...]]:
    unfinished: list[tuple[tuple[Node, ...], str]] = [((), sequence.nodes[0].id)]
    while unfinished:
        path, name = unfinished.pop()
        if name == END or not (node := sequence.node(name)) or sum(it is node for it in path) == MAX_VISITS:
            yield path
        else:
            exits = [*([node.then] if isinstance(node, BranchNode) else []), sequence.after(node)]
            unfinished += [((*path, node), each) for each in dict.fromkeys(exits)]


def _acting_part(path: tuple[Node, ...]) -> tuple[str, ...]:
    """The ids of a path's nodes, without its branches and any waits at its end."""
    last = max((index for index, node in enumerate(path) if isinstance(node, SkillNode | ArenaNode)), default=-1)
    return tuple(node.id for node in path[: last + 1] if not isinstance(node, BranchNode))


def judge_way(content: Content, way: Way, reaction: float) -> Verdict:
    """`content` must have the way's documents. The search ends at the first position that has no answer."""
    boss, name = split_attack_id(way.sequence)
    cost = SearchCost()
    staging = Staging(content.arenas[boss][0], way.documents)
    trial_at = cache(lambda place: SkillTrial(content, way.sequence, place, max(1, ticks(reaction)), cost, staging))
    results = []
    for position in start_positions(content, way.sequence, lambda place: trial_at(place).playback().outcome.hurt):
        results.append(search_position(trial_at(position), one_is_enough=True))
        if not results[-1].answered:
            break
    skills = [node.skill for node in content.bosses[boss].sequences[name].nodes if isinstance(node, SkillNode)]
    dangerous = any(result.hit for result in results) or any(can_hurt(content, attack_id(boss, it)) for it in skills)
    return Verdict(way.name, dangerous, results, {}, cost, staging.level)
