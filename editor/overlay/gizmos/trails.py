"""The gizmo for trails: the paths that the player and the boss took, and would take under other tuning."""

from collections.abc import Iterator
from itertools import groupby

from imgui_bundle import ImVec4, imgui

from editor.analysis.trails import Trail, TrailPoint, is_teleport
from editor.documents.messages import translated
from editor.overlay import theme
from editor.overlay.gizmo import EditorGizmo
from editor.overlay.painter import LevelPainter
from editor.overlay.timeline_controller import TimelineController
from editor.overlay.widgets import em
from game.language import N_
from game.schema.level import Point
from game.session.game import Game
from game.sim.events import Hit, Landed, Parried

ORIGINAL_COLOUR = theme.rgb("#3a3f52")
GHOST_COLOUR = theme.rgb("#ff8a1e")
GHOST_A_COLOUR = theme.rgb("#19b8c9")
OUTLINE_COLOUR = theme.rgb("#fffaf0", 0.75)  # An outline, so that a trail shows on dark and on light backgrounds.
MAX_LABELS = 4
HEADROOM = 2.5  # Tiles from the player's feet to a label that goes above the actors.


def ghost_colour(ghost: str) -> ImVec4:
    return GHOST_A_COLOUR if ghost.startswith("A") else GHOST_COLOUR


def _segments(spots: list[TrailPoint], actor_name: str, level: str) -> Iterator[list[Point]]:
    """Splits the path of "player" or "boss" into unbroken lines, at each teleport and change of level."""
    segment: list[Point] = []
    for point, _ in groupby(getattr(spot, actor_name) if spot.level == level else None for spot in spots):
        if segment and (not point or is_teleport(segment[-1], point)):
            yield segment
            segment = []
        segment += [point] if point else []
    yield segment


def _draw_trail(painter: LevelPainter, game: Game, trail: Trail, colour: ImVec4) -> None:
    draw_list = painter.draw_list
    room = game.state.room
    packed_colour = theme.packed(colour)
    for actor_name, actor, width in (("boss", room.nearest_boss(), em(0.09)), ("player", room.player, em(0.15))):
        for segment in _segments(trail.points, actor_name, room.world.level):
            points: list[imgui.ImVec2Like] = [painter.to_screen(*point) for point in segment]
            draw_list.add_polyline(points, theme.packed(OUTLINE_COLOUR), thickness=width + 2, flags=0)
            draw_list.add_polyline(points, packed_colour, thickness=width, flags=0)
        last = trail.points[-1]
        if actor and last.level == room.world.level and (end := getattr(last, actor_name)):
            top_left = painter.to_screen(end[0] - actor.width / 2, end[1] + actor.height)
            bottom_right = painter.to_screen(end[0] + actor.width / 2, end[1])
            draw_list.add_rect_filled(top_left, bottom_right, theme.packed(colour, 0.2), em(0.2))
            draw_list.add_rect(top_left, bottom_right, packed_colour, em(0.2), thickness=1.5)
    for tick, event in trail.events:
        if isinstance(event, Landed | Hit | Parried) and trail.points[tick - trail.since].level == room.world.level:
            centre = painter.to_screen(event.x, event.y)
            corners = 12 if isinstance(event, Landed) else 4
            draw_list.add_ngon_filled(centre, em(0.33), theme.packed(OUTLINE_COLOUR), corners)
            draw_list.add_ngon_filled(centre, em(0.25), packed_colour, corners)


def _draw_labels(painter: LevelPainter, game: Game, timeline: TimelineController) -> None:
    """Labels each difference from the original near where it happens, shifted until it overlaps no other label."""
    draw_list = painter.draw_list
    left, top, right, bottom = painter.screen_area
    lowest = top + (bottom - top) * 5 / 6  # Keeps labels off the boss's health bar.
    stack_height = MAX_LABELS * em(1.3)
    placed_labels: list[tuple[float, float, float]] = []  # The left, right and top of each.
    for name, contrasts in timeline.contrasts.items():
        ghost = timeline.trails.ghosts[name]
        prefix = f"{name[0]}: " if len(timeline.contrasts) > 1 else ""
        heights = [spot.player[1] for spot in ghost.points]
        for contrast in contrasts[: MAX_LABELS // len(timeline.contrasts)]:
            spot = ghost.points[min(contrast.tick, ghost.reached) - ghost.since]
            anchor = painter.to_screen(*spot.player)
            if spot.level != game.state.room.world.level or not left <= anchor.x <= right:
                continue
            text = prefix + translated(contrast.words)
            width = imgui.calc_text_size(text).x + em(0.5)
            direction = -1 if spot.player[1] > (min(heights) + 3 * max(heights)) / 4 else 1
            x, y = max(left, min(anchor.x - width / 2, right - width)), anchor.y - em(0.55) + direction * em(1.3)
            if direction > 0 and y + stack_height > lowest:  # No room under the actors, so go above their heads.
                direction = -1
                y = painter.to_screen(spot.player[0], spot.player[1] + HEADROOM).y - em(1.3)
            if y - stack_height < top:
                direction = 1
            y = max(top, min(y, lowest - em(1.1)))
            while any(
                x < other_right and other_left < x + width and abs(y - other_top) < em(1.2)
                for other_left, other_right, other_top in placed_labels
            ):
                y += direction * em(0.3)
            placed_labels.append((x, x + width, y))
            draw_list.add_line(anchor, (anchor.x, y + em(0.55)), theme.packed(theme.BACKGROUND, 0.6))
            draw_list.add_rect_filled((x, y), (x + width, y + em(1.1)), theme.packed(theme.BACKGROUND, 0.88), em(0.2))
            draw_list.add_text((x + em(0.25), y), theme.packed(ghost_colour(name)), text)


def _draw_trails(painter: LevelPainter, game: Game, timeline: TimelineController) -> None:
    trails = timeline.trails
    if trails.original:
        _draw_trail(painter, game, trails.original, ORIGINAL_COLOUR)
        for name, ghost in trails.ghosts.items():
            _draw_trail(painter, game, ghost, ghost_colour(name))
        _draw_labels(painter, game, timeline)


GIZMOS = [EditorGizmo(N_("Trails"), _draw_trails)]
