"""Chooses where the player starts for a skill: across the skill's range, in a corner, and in its hazards."""

from collections.abc import Callable

from editor.analysis.bots.safe_area import STEP_HEIGHT, safe_area_at
from editor.analysis.fairness.skill_trial import StartPosition
from editor.documents.messages import message
from game.language import N_
from game.schema.actions import ActionCall
from game.schema.bosses import ArenaNode, SkillNode
from game.schema.content import BossDef, Content
from game.schema.content_keys import split_attack_id
from game.sim import rooms
from game.sim.arena import action_of, action_targets
from game.sim.physics.mover import floor_under
from game.sim.physics.space import Space, terrain_of

PROBES = 12  # Distances at which a player stands still, to find those at which the skill hits.
GAP = 0.1  # Tiles between the player and a wall, or the boss.
HEADROOM = 3.0  # Tiles above the spawn from which the floor is looked for.


def start_positions(
    content: Content, skill_id: str, is_hit: Callable[[StartPosition], bool], arena: str = ""
) -> list[StartPosition]:
    """The positions to judge a skill or a sequence from: only those where it hits, if there are any.

    `is_hit` says whether a player who stands still at a position is hurt. With no `arena`, it is the boss's own.
    """
    kind, name = split_attack_id(skill_id)
    boss_def = content.bosses[kind]
    arena = arena or content.arenas[kind][0]
    level = content.levels[arena]
    room = rooms.new_game(content, arena).room
    player = room.player
    boss = room.find_boss(kind) or next(start for start in content.boss_starts(arena) if start.kind == kind)
    space = Space(terrain_of(level))
    area = safe_area_at(level, round(player.x), player.y)
    side = 1 if player.x > boss.x else -1
    ends = [area.walls[side > 0], *(edge_x - side / 2 for edge_x in area.edge_xs if (edge_x - player.x) * side > 0)]
    corner = min(ends, key=lambda end: end * side) - side * (player.width / 2 + GAP)

    hover = boss_def.flight.height - (boss.y - player.y) if boss_def.flight else 0.0

    def floor(x: float, top: float = player.y + HEADROOM) -> float:
        found = floor_under(space, x, top, level.height)
        return player.y if found is None else found

    def placed(label: str, x: float, boss_x: float = boss.x, top: float = player.y + HEADROOM) -> StartPosition:
        lift = 0.0 if boss_x == boss.x else floor(boss_x) - floor(boss.x, boss.y + STEP_HEIGHT)
        return StartPosition(label, *(round(value, 3) for value in (x, floor(x, top), boss_x, boss.y + lift + hover)))

    nearest, furthest = _skill_range(boss_def, name)
    furthest = min(furthest, abs(corner - boss.x))
    nearest = min(max(nearest, (boss_def.body.width + player.width) / 2 + GAP), furthest)
    count = min(PROBES, 1 + int((furthest - nearest) * 2))
    distances = [round(nearest + (furthest - nearest) * index / max(1, count - 1), 1) for index in range(count)]
    hit_distances = [distance for distance in distances if is_hit(placed("", boss.x + side * distance))] or distances
    spread = dict.fromkeys([hit_distances[0], hit_distances[len(hit_distances) // 2], hit_distances[-1]])
    found = [
        placed(message(N_("{distance:.1f} tiles away"), distance=distance), boss.x + side * distance)
        for distance in spread
    ]
    found.append(
        placed(
            message(N_("cornered, {distance:.1f} tiles away"), distance=hit_distances[0]),
            corner,
            corner - side * hit_distances[0],
        )
    )
    for event in _arena_events(boss_def, name):
        for hazard in action_targets(event, level, content) if action_of(event, content).hurts else ():
            label = message(N_("in {hazard}"), hazard=hazard.name) if hazard.name else message(N_("in a hazard"))
            found.append(placed(label, hazard.x, top=hazard.y + STEP_HEIGHT))
    return [position for position in found if is_hit(position)] or found


def _arena_events(boss_def: BossDef, name: str) -> list[ActionCall]:
    if name in boss_def.skills:
        return [*boss_def.skills[name].arena_events]
    nodes = boss_def.sequences[name].nodes
    own = [node.event for node in nodes if isinstance(node, ArenaNode)]
    return own + [it for node in nodes if isinstance(node, SkillNode) for it in _arena_events(boss_def, node.skill)]


def _skill_range(boss_def: BossDef, name: str) -> tuple[float, float]:
    """The least and greatest distance at which a skill can start. Only phase choices and reactions limit it."""
    spans = [
        (choice.min_range, choice.max_range)
        for phase in boss_def.phases
        for choice in phase.choices
        if choice.id == name
    ]
    if name in boss_def.skills and (reaction := boss_def.skills[name].reaction):
        spans.append((0.0, reaction.range))
    nodes = [node for sequence in boss_def.sequences.values() for node in sequence.nodes if isinstance(node, SkillNode)]
    called = [*(node.skill for node in nodes), *(resource.when_full for resource in boss_def.resources.values())]
    if not spans or name in called:
        return 0.0, float("inf")
    return min(low for low, _ in spans), max(high for _, high in spans)
