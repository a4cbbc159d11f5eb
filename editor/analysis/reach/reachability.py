"""Finds what can be reached in a level with which abilities, and where that differs from what its objects declare."""

import itertools
from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from editor.analysis.executor import Executor, PackedContent
from editor.analysis.reach.exploration import BUILT_IN_ABILITY_IN_USE, MAX_NODES, AbilitySet, SearchNode, explore_from
from editor.analysis.reach.room_graph import closure, moves_the_player
from editor.analysis.scripting import script_lines
from editor.documents.messages import joined, message
from game.language import N_
from game.schema.content import Content
from game.schema.level import Level, LevelObject, Point
from game.schema.player import Ability
from game.schema.story import Story
from game.sim import rooms
from game.sim.intent import NO_INPUT
from game.sim.objects.progression import GatedObject
from game.sim.physics.shapes import Collider, Rect, overlap
from game.sim.state.game import GameState

TARGET_KINDS = ("door", "pickup", "save_point")
TARGET_NAMES = {
    "door": N_("door {name}"),
    "pickup": N_("pickup {name}"),
    "save_point": N_("save point {name}"),
    "platform": N_("platform {name}"),
}
ON_TOP = 0.01


@dataclass
class Destination:
    """A door, pickup, save point or platform. `routes` has an input script for each minimal set of abilities."""

    kind: str
    name: str
    rect: Rect
    needs: AbilitySet | None = None  # What the designer declares that it needs. None for a platform.
    routes: dict[AbilitySet, list[str]] = field(default_factory=dict)

    def is_reached_with(self, abilities: AbilitySet) -> bool:
        return any(found <= abilities for found in self.routes)

    @property
    def title(self) -> str:
        return message(TARGET_NAMES[self.kind], name=self.name)

    @property
    def verdict(self) -> str:
        return joined(map(describe_abilities, self.routes), N_("{first}, or {second}")) or message(N_("no way found"))


@dataclass
class ReachReport:
    level: str
    targets: list[Destination]
    order: Sequence[Ability]  # The order in which the player finds the abilities.
    ground: dict[Point, AbilitySet] = field(default_factory=dict)  # Each place stood on, with the fewest abilities.
    dead_ends: dict[AbilitySet, Point] = field(default_factory=dict)
    is_complete: bool = True

    def warnings(self) -> Iterator[str]:
        if not self.is_complete:
            yield message(
                N_("The search stopped before its end; it takes {most:,} spots at most. More may be in reach."),
                most=MAX_NODES,
            )
        for target in self.targets:
            needs = target.needs
            if needs is None:
                continue
            if not target.is_reached_with(needs):
                missed = message(
                    N_("The {target} was not reached with {abilities}."),
                    target=target.title,
                    abilities=describe_abilities(needs),
                )
                other = message(N_("It can be with {abilities}."), abilities=target.verdict) if target.routes else ""
                yield joined([missed, other], N_("{first} {second}"))
            for abilities in (abilities for abilities in target.routes if needs - self._implied_by(abilities)):
                skipped = describe_abilities(needs - abilities)
                yield message(
                    N_("The {target} opens early: it is reached with {abilities}, without {skipped}."),
                    target=target.title,
                    abilities=describe_abilities(abilities),
                    skipped=skipped,
                )
        for abilities, (x, y) in self.dead_ends.items():
            yield message(
                N_("With {abilities}, no way was found from ({x:.1f}, {y:.1f}) to a door."),
                abilities=describe_abilities(abilities),
                x=x,
                y=y,
            )

    @cached_property
    def ability_sets(self) -> list[AbilitySet]:
        """The sets of abilities that parts of the ground need, the smallest first."""
        return sorted(set(self.ground.values()), key=lambda abilities: (len(abilities), describe_abilities(abilities)))

    def playable(self, content: Content, target: Destination) -> tuple[Content, str]:
        """The content and the script that show a target's first route, in the room as it was searched."""
        most_hp = max((content.bosses[start.kind].hp for start in content.boss_starts(self.level)), default=0)
        beaten = [f"!hurt {most_hp} boss"] if most_hp else []
        unlocks = [f"!unlock {name}" for name in sorted(_abilities_to_lend(content, content.levels[self.level]))]
        script = [*beaten, *unlocks, *next(iter(target.routes.values()))]
        levels = {**content.levels, self.level: _terrain_only(content.levels[self.level], content)}
        return replace(content, levels=levels), "\n".join(script)

    def _implied_by(self, abilities: AbilitySet) -> AbilitySet:
        """The given abilities, and those that the player finds before any of them."""
        last = max((index for index, ability in enumerate(self.order) if ability in abilities), default=0)
        return abilities.union(self.order[:last])


def describe_abilities(abilities: AbilitySet) -> str:
    return joined(sorted(abilities), N_("{first} and {second}")) or message(N_("the starting abilities"))


def check_levels(content: Content, names: Sequence[str], executor: Executor) -> Generator[ReachReport, None, None]:
    return executor.map(_reach_job, [PackedContent.of(content, name) for name in names])


def _reach_job(packed: PackedContent) -> ReachReport:
    content = packed.open()
    return check_reach(content, next(iter(content.levels)))


def check_reach(content: Content, name: str) -> ReachReport:
    """Searches a level from its spawn with every traversal ability granted, and notes which each route uses."""
    level = content.levels[name]
    body = content.movement.body
    granted = _abilities_to_lend(content, level)
    targets = [
        *(_target(level_object, granted) for kind in TARGET_KINDS for level_object in level.all(kind)),
        *_platforms(level),
    ]

    def record_touches(node: SearchNode, state: GameState) -> bool:
        """Records a route to each target that a node's move touched. Returns True for a door, which ends a route."""
        player = state.room.player
        xs, ys = zip(*node.path, strict=True)
        leaves = False
        swept = min(xs) - body.width, min(ys), max(xs) + body.width, max(ys) + body.height
        for target in (candidate for candidate in targets if overlap(swept, candidate.rect)):
            places = node.path if target.kind != "platform" else node.path[-1:] if player.grounded else []
            boxes = ((x - body.width / 2, y, x + body.width / 2, y + body.height) for x, y in places)
            if any(overlap(box, target.rect) for box in boxes):
                leaves |= target.kind == "door"
                if not target.is_reached_with(node.abilities):
                    target.routes = {
                        abilities: route for abilities, route in target.routes.items() if not node.abilities < abilities
                    }
                    target.routes[node.abilities] = script_lines(node.route(), content.registry.button_bits)
        return leaves

    content = replace(content, levels={"": _terrain_only(level, content)})
    state = rooms.new_game(content, "")
    state.progress.abilities = dict.fromkeys(sorted(granted), True)
    search = explore_from([state], content, NO_INPUT, record_touches, granted=granted)
    nodes = list(itertools.islice(search, MAX_NODES))
    result = ReachReport(name, targets, content.one("story", Story).abilities, is_complete=next(search, None) is None)
    for node in sorted((node for node in nodes if node.footing == "ground"), key=lambda node: len(node.abilities)):
        result.ground.setdefault((node.path[-1][0] // 1 + 0.5, round(node.path[-1][1], 1)), node.abilities)
    if result.is_complete and level.all("door"):
        result.dead_ends = dict(_dead_ends(nodes))
    return result


def _abilities_to_lend(content: Content, level: Level) -> AbilitySet:
    """Every traversal ability, but for the project's own that the story gives after all that the level `needs`.

    Those could give no warning, and each one doubles the search.
    """
    order = content.one("story", Story).abilities
    needed = {
        name for obj in level.objects if isinstance(obj.props, GatedObject) for name in obj.props.needs.split("+")
    }
    last = max((index for index, name in enumerate(order) if name in needed), default=-1)
    later = set(order[last + 1 :]).difference(BUILT_IN_ABILITY_IN_USE)
    return frozenset(content.traversal_abilities).difference(content.stats.abilities, later)


def _terrain_only(level: Level, content: Content) -> Level:
    """The level with its gates open and its breakable walls gone. No pickup gives an ability, and no foe is a step."""
    kept = (obj for obj in level.objects if obj.props.type in ("platform", "trap") or moves_the_player(obj, content))
    return replace(level, objects=tuple(kept))


def _target(level_object: LevelObject, granted: AbilitySet) -> Destination:
    declared = level_object.props.needs.split("+") if isinstance(level_object.props, GatedObject) else []
    name = level_object.name or getattr(level_object.props, "item", str(level_object.id))
    return Destination(level_object.props.type, name, level_object.rect, granted.intersection(declared))


def _platforms(level: Level) -> Iterator[Destination]:
    """Yields a target for each flat top that is open to the air somewhere."""
    colliders = [
        Collider.of(shape.material, shape.points) for shape in level.shapes if shape.material in ("solid", "one_way")
    ]
    for collider in colliders:
        covers = (
            other for other in colliders if other.bottom <= collider.top < other.top and other.material == "solid"
        )
        covered = any(other.left <= collider.left and collider.right <= other.right for other in covers)
        if not collider.edges and not covered and collider.top < level.height:
            top = collider.left, collider.top, collider.right, collider.top + ON_TOP
            yield Destination("platform", message(N_("at ({x:g}, {y:g})"), x=collider.left, y=collider.top), top)


def _dead_ends(nodes: list[SearchNode]) -> Iterator[tuple[AbilitySet, Point]]:
    """For each set of abilities, a place on the ground that it reaches and from which it reaches no door."""
    for abilities in sorted({node.abilities for node in nodes}, key=describe_abilities):
        led_from: dict[SearchNode, list[SearchNode]] = defaultdict(list)
        for node in nodes:
            for following in (following for used, following in node.leads_to if used <= abilities):
                led_from[following].append(node)
        free = closure((node for node in nodes if node.is_end), led_from.__getitem__)
        stuck = {node for node in nodes if node.footing == "ground" and node.abilities == abilities}.difference(free)
        if stuck:
            yield abilities, min(node.path[-1] for node in stuck)
