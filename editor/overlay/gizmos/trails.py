"""The trails of the player and the boss: as they went, and as they would go."""

from collections.abc import Iterator
from itertools import groupby

from imgui_bundle import ImVec4, imgui

from editor.analysis.trails import Spot, Trail, is_leap
from editor.overlay import theme
from editor.overlay.bench import Bench, Gizmo
from editor.overlay.widgets import em
from game.schema.level import Point
from game.sim.events import Hit, Landed, Parried

ORIGINAL, GHOST, OTHER_GHOST = theme.rgb("#3a3f52"), theme.rgb("#ff8a1e"), theme.rgb("#19b8c9")
HALO = theme.rgb("#fffaf0", 0.75)  # So that a trail shows on ink as well as on paper.
MOST_LABELS = 4
MARGIN = 2.5  # Tiles.


def colour_of(ghost: str) -> ImVec4:
    return OTHER_GHOST if ghost.startswith("A") else GHOST


def frame_trails(bench: Bench) -> None:
    """Moves the free camera to where it shows all of the trails that are in this room."""
    lens, here = bench.window.picture.lens, bench.game.state.room.world.level
    spots = [spot for trail in bench.tape.trails for spot in trail.spots if spot.level == here]
    if points := [point for spot in spots for point in (spot.player, spot.boss) if point]:
        (left, right), (bottom, top) = ((min(axis) - MARGIN, max(axis) + MARGIN) for axis in zip(*points, strict=True))
        lens.free = (left + right) / 2, (bottom + top) / 2, max(top - bottom, (right - left) * lens.height / lens.width)


def _strokes(spots: list[Spot], who: str, level: str) -> Iterator[list[Point]]:
    stroke: list[Point] = []
    for point, _ in groupby(getattr(spot, who) if spot.level == level else None for spot in spots):
        if stroke and (not point or is_leap(stroke[-1], point)):
            yield stroke
            stroke = []
        stroke += [point] if point else []
    yield stroke


def _trail(bench: Bench, pen: imgui.ImDrawList, trail: Trail, colour: ImVec4) -> None:
    room, ink = bench.game.state.room, theme.ink(colour)
    for who, actor, width in (("boss", room.boss, em(0.09)), ("player", room.player, em(0.15))):
        for stroke in _strokes(trail.spots, who, room.world.level):
            points: list[imgui.ImVec2Like] = [bench.on_screen(*point) for point in stroke]
            pen.add_polyline(points, theme.ink(HALO), thickness=width + 2, flags=0)
            pen.add_polyline(points, ink, thickness=width, flags=0)
        last = trail.spots[-1]
        if actor and last.level == room.world.level and (end := getattr(last, who)):
            low = bench.on_screen(end[0] - actor.width / 2, end[1] + actor.height)
            high = bench.on_screen(end[0] + actor.width / 2, end[1])
            pen.add_rect_filled(low, high, theme.ink(colour, 0.2), em(0.2))
            pen.add_rect(low, high, ink, em(0.2), thickness=1.5)
    for tick, event in trail.events:
        if isinstance(event, Landed | Hit | Parried) and trail.spots[tick - trail.since].level == room.world.level:
            middle, corners = bench.on_screen(event.x, event.y), 12 if isinstance(event, Landed) else 4
            pen.add_ngon_filled(middle, em(0.33), theme.ink(HALO), corners)
            pen.add_ngon_filled(middle, em(0.25), ink, corners)


def _labels(bench: Bench, pen: imgui.ImDrawList) -> None:
    """Each by the place where it happens, moved away from the trail until it covers no other."""
    tape, (left, bottom, width, height) = bench.tape, bench.window.picture.lens.area
    highest, room = bench.window.height - bottom - height, MOST_LABELS * em(1.3)
    lowest = highest + height * 5 / 6  # Clear of the boss's bar.
    taken: list[tuple[float, float, float]] = []
    for name, found in tape.contrasts.items():
        ghost, lead = tape.trails.ghosts[name], f"{name[0]}: " if len(tape.contrasts) > 1 else ""
        heights = [spot.player[1] for spot in ghost.spots]
        for each in found[: MOST_LABELS // len(tape.contrasts)]:
            spot, text = ghost.spots[min(each.tick, ghost.reached) - ghost.since], lead + each.words
            at, size = bench.on_screen(*spot.player), imgui.calc_text_size(text).x + em(0.5)
            if spot.level != bench.game.state.room.world.level or not left <= at.x <= left + width:
                continue
            way = -1 if spot.player[1] > (min(heights) + 3 * max(heights)) / 4 else 1
            x, y = max(left, min(at.x - size / 2, left + width - size)), at.y - em(0.55) + way * em(1.3)
            if way > 0 and y + room > lowest:  # With no room under the feet, it goes over the heads.
                way, y = -1, bench.on_screen(spot.player[0], spot.player[1] + MARGIN).y - em(1.3)
            way = 1 if y - room < highest else way
            y = max(highest, min(y, lowest - em(1.1)))
            while any(x < right and near < x + size and abs(y - top) < em(1.2) for near, right, top in taken):
                y += way * em(0.3)
            taken.append((x, x + size, y))
            pen.add_line(at, (at.x, y + em(0.55)), theme.ink(theme.NIGHT, 0.6))
            pen.add_rect_filled((x, y), (x + size, y + em(1.1)), theme.ink(theme.NIGHT, 0.88), em(0.2))
            pen.add_text((x + em(0.25), y), theme.ink(colour_of(name)), text)


def _trails(bench: Bench, pen: imgui.ImDrawList) -> None:
    trails = bench.tape.trails
    if trails.original:
        _trail(bench, pen, trails.original, ORIGINAL)
        for name, ghost in trails.ghosts.items():
            _trail(bench, pen, ghost, colour_of(name))
        _labels(bench, pen)


GIZMOS = [Gizmo("Trails", _trails)]
