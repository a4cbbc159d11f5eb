"""What can be reached in a level with which abilities, and where that departs from what its objects declare."""

import itertools
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from editor.analysis.executor import Executor, PackedContent
from editor.analysis.reach.exploration import ABILITY_IN_USE, AbilitySet, SearchNode, explore
from editor.analysis.scripting import script_lines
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
ON_TOP = 0.01
MAX_NODES = 60_000


@dataclass
class ReachTarget:
    """A door, pickup, save point or platform. `routes` has an input script for each least kit that reaches it."""

    kind: str
    name: str
    rect: Rect
    needs: AbilitySet | None = None  # What the designer means it to need. Platforms declare nothing.
    routes: dict[AbilitySet, list[str]] = field(default_factory=dict)

    def is_reached_with(self, kit: AbilitySet) -> bool:
        return any(found <= kit for found in self.routes)

    @property
    def verdict(self) -> str:
        return ", or ".join(map(describe_abilities, self.routes)) or "no way found"


@dataclass
class ReachReport:
    level: str
    targets: list[ReachTarget]
    order: Sequence[Ability]  # In which the player finds the abilities.
    ground: dict[Point, AbilitySet] = field(default_factory=dict)  # Each place stood on, with the least kit.
    dead_ends: dict[AbilitySet, Point] = field(default_factory=dict)
    is_complete: bool = True

    def warnings(self) -> Iterator[str]:
        if not self.is_complete:
            yield f"The search stopped before its end; it takes {MAX_NODES:,} spots at most. More may be in reach."
        for target in self.targets:
            what, needs = f"The {target.kind.replace('_', ' ')} {target.name}", target.needs
            if needs is None:
                continue
            if not target.is_reached_with(needs):
                other = f" It can be with {target.verdict}." if target.routes else ""
                yield f"{what} was not reached with {describe_abilities(needs)}.{other}"
            for kit in (kit for kit in target.routes if needs - self._had_with(kit)):
                yield f"{what} opens early: it is reached with {describe_abilities(kit)}, without {describe_abilities(needs - kit)}."
        for kit, (x, y) in self.dead_ends.items():
            yield f"With {describe_abilities(kit)}, no way was found from ({x:.1f}, {y:.1f}) to a door."

    @cached_property
    def ability_sets(self) -> list[AbilitySet]:
        """Those that the ground takes, the least first."""
        return sorted(set(self.ground.values()), key=lambda kit: (len(kit), describe_abilities(kit)))

    def playable(self, content: Content, target: ReachTarget) -> tuple[Content, str]:
        """The content and the script that show its first route, in the room as it was searched."""
        beaten = [f"!hurt {boss.hp} boss"] if (boss := content.bosses.get(self.level)) else []
        script = [*beaten, *(f"!unlock {ability}" for ability in ABILITY_IN_USE), *next(iter(target.routes.values()))]
        levels = {**content.levels, self.level: _terrain_only(content.levels[self.level])}
        return replace(content, levels=levels), "\n".join(script)

    def _had_with(self, kit: AbilitySet) -> AbilitySet:
        """Whoever has an ability has those that are found before it."""
        last = max((index for index, ability in enumerate(self.order) if ability in kit), default=0)
        return kit.union(self.order[:last])


def describe_abilities(kit: AbilitySet) -> str:
    return " and ".join(sorted(kit)) or "the starting abilities"


def check_levels(content: Content, names: Sequence[str], executor: Executor) -> Generator[ReachReport, None, None]:
    return executor.map(_reach_job, [PackedContent.of(content, name) for name in names])


def _reach_job(parcel: PackedContent) -> ReachReport:
    content = parcel.open()
    return check_reach(content, next(iter(content.levels)))


def check_reach(content: Content, name: str) -> ReachReport:
    """Searches from the spawn, lending the abilities that open ways and noting which each route uses."""
    level, body = content.levels[name], content.movement.body
    lent = frozenset(ability for ability in ABILITY_IN_USE if ability not in content.stats.abilities)
    targets = [*(_target(thing, lent) for kind in TARGET_KINDS for thing in level.all(kind)), *_platforms(level)]

    def note_touches(spot: SearchNode, state: GameState) -> bool:
        """A door ends a route."""
        me, (xs, ys), leaves = state.room.player, zip(*spot.path, strict=True), False
        swept = min(xs) - body.width, min(ys), max(xs) + body.width, max(ys) + body.height
        for target in (each for each in targets if overlap(swept, each.rect)):
            places = spot.path if target.kind != "platform" else spot.path[-1:] if me.grounded else []
            boxes = ((x - body.width / 2, y, x + body.width / 2, y + body.height) for x, y in places)
            if any(overlap(box, target.rect) for box in boxes):
                leaves |= target.kind == "door"
                if not target.is_reached_with(spot.kit):
                    target.routes = {kit: route for kit, route in target.routes.items() if not spot.kit < kit}
                    target.routes[spot.kit] = script_lines(spot.route())
        return leaves

    content = replace(content, levels={"": _terrain_only(level)})
    state = rooms.new_game(content, "")
    state.progress.abilities = dict.fromkeys(sorted(lent), True)
    search = explore(state, content, NO_INPUT, note_touches, lent=lent)
    spots = list(itertools.islice(search, MAX_NODES))
    result = ReachReport(name, targets, content.one("story", Story).abilities, is_complete=next(search, None) is None)
    for spot in sorted((spot for spot in spots if spot.footing == "ground"), key=lambda spot: len(spot.kit)):
        result.ground.setdefault((spot.path[-1][0] // 1 + 0.5, round(spot.path[-1][1], 1)), spot.kit)
    if result.is_complete and level.all("door"):
        result.dead_ends = dict(_dead_ends(spots))
    return result


def _terrain_only(level: Level) -> Level:
    """With only what is stood on or avoided, so that no pickup lends an ability and no foe is a step."""
    return replace(level, objects=tuple(thing for thing in level.objects if thing.props.type in ("platform", "trap")))


def _target(thing: LevelObject, lent: AbilitySet) -> ReachTarget:
    declared = thing.props.needs.split("+") if isinstance(thing.props, GatedObject) else []
    name = thing.name or getattr(thing.props, "item", str(thing.id))
    return ReachTarget(thing.props.type, name, thing.rect, lent.intersection(declared))


def _platforms(level: Level) -> Iterator[ReachTarget]:
    """The flat tops that are open to the air somewhere."""
    pieces = [Collider.of(each.material, each.points) for each in level.shapes if each.material in ("solid", "one_way")]
    for piece in pieces:
        covers = (each for each in pieces if each.bottom <= piece.top < each.top and each.material == "solid")
        covered = any(each.left <= piece.left and piece.right <= each.right for each in covers)
        if not piece.edges and not covered and piece.top < level.height:
            top = piece.left, piece.top, piece.right, piece.top + ON_TOP
            yield ReachTarget("platform", f"at ({piece.left:g}, {piece.top:g})", top)


def _dead_ends(spots: list[SearchNode]) -> Iterator[tuple[AbilitySet, Point]]:
    """For each kit, a place on the ground that it leads to and not back from."""
    for kit in sorted({spot.kit for spot in spots}, key=describe_abilities):
        led_from: dict[SearchNode, list[SearchNode]] = {}
        for spot in spots:
            for following in (following for used, following in spot.leads_to if used <= kit):
                led_from.setdefault(following, []).append(spot)
        free = [spot for spot in spots if spot.is_end]
        for spot in free:
            free += led_from.pop(spot, ())
        stuck = {spot for spot in spots if spot.footing == "ground" and spot.kit == kit}.difference(free)
        if stuck:
            yield kit, min(spot.path[-1] for spot in stuck)
