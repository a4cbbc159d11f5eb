"""Gizmos for bodies and hitboxes, and for the player's ground and wall probes."""

from editor.overlay.gizmo import Gizmo
from editor.overlay.painter import BLUE, GREEN, GREY, ORANGE, RED, LevelPainter
from game.session.game import Game
from game.sim.physics.mover import wall_beside
from game.sim.player.states.locomotion import WALL_PROBE

DRAWN_PROBE_LENGTH = 0.3  # Tiles. The wall probe is drawn this long, because its real length is too short to see.


def _draw_hitboxes(painter: LevelPainter, game: Game) -> None:
    cast = game.cast()
    for actor in (cast.scene.player, *cast.scene.foes):
        painter.rect(actor.rect, GREY)
    for hitbox in cast.dangers():
        if not hitbox.round:
            painter.rect(hitbox.rect, ORANGE)


def _draw_probes(painter: LevelPainter, game: Game) -> None:
    frame = game.cast().frame
    player = frame.me
    left, feet, right, _ = frame.me.rect
    painter.rect((left, feet - frame.movement.jump.ground_check, right, feet), GREEN if player.grounded else RED)
    for side, edge in ((-1, left), (1, right)):
        touching = wall_beside(player, frame.scene.space, side, WALL_PROBE)
        for y in (feet + player.height / 4, feet + player.height * 3 / 4):
            painter.line((edge, y), (edge + side * DRAWN_PROBE_LENGTH, y), BLUE, 4 if touching else 1)
    if player.state == "plunge":
        painter.circle((player.x, player.y), frame.movement.plunge.radius, GREEN)


GIZMOS = [Gizmo("Hitboxes", _draw_hitboxes), Gizmo("Probes", _draw_probes)]
