"""Gizmos for enemies' fields of view, attack ranges and patrol routes."""

import math
from itertools import pairwise

from editor.overlay.gizmo import Gizmo
from editor.overlay.painter import BLUE, GREY, RED, YELLOW, LevelPainter
from editor.overlay.selection import Selection
from game.session.game import Game
from game.sim.enemy.senses import Mind
from game.view.camera import Lens

SIGHT_RAYS = 48
WAYPOINT_RADIUS = 0.15  # Tiles.


def _enemies_to_draw(game: Game, selection: Selection) -> list[Mind]:
    """Only the selected enemy if one is selected, and otherwise all living enemies."""
    living = [mind for mind in game.cast().minds if mind.me.hp > 0]
    return [mind for mind in living if mind.me.id == selection.actor_id] or living


def _is_on_screen(lens: Lens, mind: Mind, margin: float) -> bool:
    return abs(mind.me.x - lens.x) < lens.width / 2 + margin and abs(mind.me.y - lens.y) < lens.height / 2 + margin


def _draw_sight(painter: LevelPainter, game: Game, selection: Selection) -> None:
    """Draws each field of view, cut off by the level's walls, and a line to the target while it is seen."""
    for mind in _enemies_to_draw(game, selection):
        enemy = mind.me
        senses = mind.kind.senses
        scene = mind.scene
        if not senses or not _is_on_screen(painter.lens, mind, senses.sight):
            continue
        eye = (enemy.x, enemy.middle)
        rim = []
        for ray in range(SIGHT_RAYS + 1):
            angle = math.radians(senses.angle) * (ray / SIGHT_RAYS - 0.5)
            dx, dy = math.cos(angle) * senses.sight * enemy.facing, math.sin(angle) * senses.sight
            clear_share = scene.space.terrain.ray(*eye, eye[0] + dx, eye[1] + dy)
            rim.append((eye[0] + dx * clear_share, eye[1] + dy * clear_share))
        for start, end in pairwise(rim if senses.angle == 360 else (eye, *rim, eye)):
            painter.line(start, end, YELLOW if enemy.sees else GREY)
        if enemy.sees:
            painter.line(eye, (scene.player.x, scene.player.middle), YELLOW)


def _draw_attack_range(painter: LevelPainter, game: Game, selection: Selection) -> None:
    for enemy, kind, _ in _enemies_to_draw(game, selection):
        if kind.senses:
            painter.circle((enemy.x, enemy.middle), kind.senses.attack_range, RED)
            painter.circle((enemy.x, enemy.middle), kind.senses.attack_range + kind.senses.margin, GREY)


def _draw_routes(painter: LevelPainter, game: Game, selection: Selection) -> None:
    for mind in _enemies_to_draw(game, selection):
        waypoints, mode = mind.route
        for start, end in pairwise((*waypoints, *waypoints[:1]) if mode == "loop" else waypoints):
            painter.line(start, end, BLUE)
        for x, y in waypoints:
            painter.rect((x - WAYPOINT_RADIUS, y - WAYPOINT_RADIUS, x + WAYPOINT_RADIUS, y + WAYPOINT_RADIUS), BLUE)


GIZMOS = [
    Gizmo("Sight", _draw_sight, visible_by_default=False),
    Gizmo("Attack range", _draw_attack_range, visible_by_default=False),
    Gizmo("Routes", _draw_routes),
]
