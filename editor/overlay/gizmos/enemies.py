"""What enemies can see, how near they attack from, and where they walk."""

import math
from itertools import pairwise

from imgui_bundle import imgui

from editor.overlay.bench import Bench, Gizmo
from editor.overlay.gizmos.pen import BLUE, GREY, RED, YELLOW, circle, line, outline
from game.sim.enemy.senses import Mind

RAYS = 48
WAYPOINT = 0.15  # Tiles.


def _minds(bench: Bench) -> list[Mind]:
    """The selected enemy alone if there is one, and else all that live."""
    living = [mind for mind in bench.game.cast().minds if mind.me.hp > 0]
    return [mind for mind in living if mind.me.id == bench.selected] or living


def _on_screen(bench: Bench, mind: Mind, reach: float) -> bool:
    lens = bench.window.picture.lens
    return abs(mind.me.x - lens.x) < lens.width / 2 + reach and abs(mind.me.y - lens.y) < lens.height / 2 + reach


def _sight(bench: Bench, pen: imgui.ImDrawList) -> None:
    """The field of view, cut short by the level's walls, and a line to the target while it is seen."""
    for mind in _minds(bench):
        me, senses, scene = mind.me, mind.kind.senses, mind.scene
        if not senses or not _on_screen(bench, mind, senses.sight):
            continue
        eye, rim = (me.x, me.middle), []
        for ray in range(RAYS + 1):
            turn = math.radians(senses.angle) * (ray / RAYS - 0.5)
            dx, dy = math.cos(turn) * senses.sight * me.facing, math.sin(turn) * senses.sight
            free = scene.space.terrain.ray(*eye, eye[0] + dx, eye[1] + dy)
            rim.append((eye[0] + dx * free, eye[1] + dy * free))
        for start, end in pairwise(rim if senses.angle == 360 else (eye, *rim, eye)):
            line(bench, pen, start, end, YELLOW if me.sees else GREY)
        if me.sees:
            line(bench, pen, eye, (scene.player.x, scene.player.middle), YELLOW)


def _attack_range(bench: Bench, pen: imgui.ImDrawList) -> None:
    for me, kind, _ in _minds(bench):
        if kind.senses:
            circle(bench, pen, (me.x, me.middle), kind.senses.attack_range, RED)
            circle(bench, pen, (me.x, me.middle), kind.senses.attack_range + kind.senses.margin, GREY)


def _routes(bench: Bench, pen: imgui.ImDrawList) -> None:
    for mind in _minds(bench):
        waypoints, mode = mind.route
        for start, end in pairwise((*waypoints, *waypoints[:1]) if mode == "loop" else waypoints):
            line(bench, pen, start, end, BLUE)
        for x, y in waypoints:
            outline(bench, pen, (x - WAYPOINT, y - WAYPOINT, x + WAYPOINT, y + WAYPOINT), BLUE)


GIZMOS = [
    Gizmo("Sight", _sight, shown=False),
    Gizmo("Attack range", _attack_range, shown=False),
    Gizmo("Routes", _routes),
]
