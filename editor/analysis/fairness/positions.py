"""Where the player is put for a skill: over the range that the boss uses it at, in a corner, and in its hazards."""

from collections.abc import Callable

from editor.analysis.bots.safe_area import STEP_HEIGHT, safe_area_at
from editor.analysis.fairness.skill_trial import StartPosition
from game.schema.bosses import DANGEROUS_ACTIONS, SkillNode
from game.schema.content import BossDef, Content
from game.sim import rooms
from game.sim.arena import event_targets
from game.sim.physics.mover import floor_under
from game.sim.physics.space import Space, terrain_of

PROBES = 12  # Distances at which a player stands still, to find those at which the skill hits.
GAP = 0.1  # Tiles between the player and a wall, or the boss.
HEADROOM = 3.0  # Tiles above the spawn from which the floor is looked for.


def start_positions(content: Content, full_id: str, hits: Callable[[StartPosition], bool]) -> list[StartPosition]:
    """`hits` says whether a player who stands still is hurt. Where that is so anywhere, only such places are given."""
    arena, _, name = full_id.partition(".")
    kit, level, room = content.bosses[arena], content.levels[arena], rooms.new_game(content, arena).room
    me, boss, space = room.player, room.find_boss(arena), Space(terrain_of(level))
    assert boss
    ground, side = safe_area_at(level, round(me.x), me.y), 1 if me.x > boss.x else -1
    ends = [ground.walls[side > 0], *(brink - side / 2 for brink in ground.brinks if (brink - me.x) * side > 0)]
    corner = min(ends, key=lambda end: end * side) - side * (me.width / 2 + GAP)

    def floor(x: float, top: float = me.y + HEADROOM) -> float:
        found = floor_under(space, x, top, level.height)
        return me.y if found is None else found

    def placed(label: str, x: float, boss_x: float = boss.x, top: float = me.y + HEADROOM) -> StartPosition:
        lift = 0.0 if boss_x == boss.x else floor(boss_x) - floor(boss.x, boss.y + STEP_HEIGHT)
        return StartPosition(label, *(round(each, 3) for each in (x, floor(x, top), boss_x, boss.y + lift)))

    least, most = _skill_range(kit, name)
    most = min(most, abs(corner - boss.x))
    least = min(max(least, (boss.width + me.width) / 2 + GAP), most)
    count = min(PROBES, 1 + int((most - least) * 2))
    distances = [round(least + (most - least) * index / max(1, count - 1), 1) for index in range(count)]
    struck = [each for each in distances if hits(placed("", boss.x + side * each))] or distances
    spread = dict.fromkeys([struck[0], struck[len(struck) // 2], struck[-1]])
    found = [placed(f"{each:.1f} tiles away", boss.x + side * each) for each in spread]
    found.append(placed(f"cornered, {struck[0]:.1f} tiles away", corner, corner - side * struck[0]))
    for event in kit.skills[name].arena_events:
        for thing in event_targets(event, level) if event.action in DANGEROUS_ACTIONS else ():
            found.append(placed(f"in {thing.name or 'a hazard'}", thing.x, top=thing.y + STEP_HEIGHT))
    return [position for position in found if hits(position)] or found


def _skill_range(kit: BossDef, name: str) -> tuple[float, float]:
    """The distances at which a skill can start. Only a draw and a reaction limit them."""
    spans = [(each.min_range, each.max_range) for phase in kit.phases for each in phase.choices if each.id == name]
    if reaction := kit.skills[name].reaction:
        spans.append((0.0, reaction.range))
    nodes = [node for sequence in kit.sequences.values() for node in sequence.nodes if isinstance(node, SkillNode)]
    called = [*(node.skill for node in nodes), *(resource.when_full for resource in kit.resources.values())]
    if not spans or name in called:
        return 0.0, float("inf")
    return min(low for low, _ in spans), max(high for _, high in spans)
