"""Gizmos for enemies' fields of view, attack ranges and patrol routes."""

import math
from itertools import pairwise

from editor.overlay.gizmo import EditorGizmo
from editor.overlay.painter import BLUE, GREY, RED, YELLOW, LevelPainter
from editor.overlay.selection import Selection
from game.language import N_
from game.session.game import Game
from game.sim.context import EnemyContext
from game.sim.enemy.senses import patrol_route
from game.view.camera import Camera

SIGHT_RAYS = 48
WAYPOINT_RADIUS = 0.15  # Tiles.


def _enemies_to_draw(game: Game, selection: Selection) -> list[EnemyContext]:
    """Only the selected enemy if one is selected, and otherwise all living enemies."""
    living = [enemy_ctx for enemy_ctx in game.context().enemy_contexts() if enemy_ctx.actor.hp > 0]
    return [enemy_ctx for enemy_ctx in living if enemy_ctx.actor.id == selection.actor_id] or living


def _is_on_screen(camera: Camera, enemy_ctx: EnemyContext, margin: float) -> bool:
    return (
        abs(enemy_ctx.actor.x - camera.x) < camera.width / 2 + margin
        and abs(enemy_ctx.actor.y - camera.y) < camera.height / 2 + margin
    )


def _draw_sight(painter: LevelPainter, game: Game, selection: Selection) -> None:
    """Draws each field of view, cut off by the level's walls, and a line to the target while it is seen."""
    for enemy_ctx in _enemies_to_draw(game, selection):
        enemy = enemy_ctx.actor
        senses = enemy_ctx.definition.senses
        scene = enemy_ctx.tick
        if not senses or not _is_on_screen(painter.camera, enemy_ctx, senses.sight):
            continue
        eye = (enemy.x, enemy.middle)
        rim = []
        for ray in range(SIGHT_RAYS + 1):
            angle = math.radians(senses.angle) * (ray / SIGHT_RAYS - 0.5)
            dx, dy = math.cos(angle) * senses.sight * enemy.facing, math.sin(angle) * senses.sight
            clear_share = scene.space.terrain.ray(*eye, eye[0] + dx, eye[1] + dy)
            rim.append((eye[0] + dx * clear_share, eye[1] + dy * clear_share))
        for start, end in pairwise(rim if senses.angle == 360 else (eye, *rim, eye)):
            painter.line(start, end, YELLOW if enemy.sees_target else GREY)
        if enemy.sees_target:
            painter.line(eye, (scene.player.x, scene.player.middle), YELLOW)


def _draw_attack_range(painter: LevelPainter, game: Game, selection: Selection) -> None:
    for enemy_ctx in _enemies_to_draw(game, selection):
        enemy, kind = enemy_ctx.actor, enemy_ctx.definition
        if kind.senses:
            painter.circle((enemy.x, enemy.middle), kind.senses.attack_range, RED)
            painter.circle((enemy.x, enemy.middle), kind.senses.attack_range + kind.senses.margin, GREY)


def _draw_routes(painter: LevelPainter, game: Game, selection: Selection) -> None:
    for enemy_ctx in _enemies_to_draw(game, selection):
        waypoints, mode = patrol_route(enemy_ctx)
        for start, end in pairwise((*waypoints, *waypoints[:1]) if mode == "loop" else waypoints):
            painter.line(start, end, BLUE)
        for x, y in waypoints:
            painter.rect((x - WAYPOINT_RADIUS, y - WAYPOINT_RADIUS, x + WAYPOINT_RADIUS, y + WAYPOINT_RADIUS), BLUE)


GIZMOS = [
    EditorGizmo(N_("Sight"), _draw_sight, visible_by_default=False),
    EditorGizmo(N_("Attack range"), _draw_attack_range, visible_by_default=False),
    EditorGizmo(N_("Routes"), _draw_routes),
]
