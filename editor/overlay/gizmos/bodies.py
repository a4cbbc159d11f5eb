"""Gizmos for bodies and hitboxes, and for the player's ground and wall probes."""

from editor.overlay.gizmo import EditorGizmo
from editor.overlay.painter import BLUE, GREEN, GREY, ORANGE, RED, LevelPainter
from game.language import N_
from game.session.game import Game
from game.sim.hits import active_hitboxes
from game.sim.physics.mover import wall_beside
from game.sim.player.machine import WALL_PROBE

DRAWN_PROBE_LENGTH = 0.3  # Tiles. The wall probe is drawn this long, because its real length is too short to see.


def _draw_hitboxes(painter: LevelPainter, game: Game) -> None:
    tick = game.context()
    for actor in (tick.player, *tick.foes):
        painter.rect(actor.rect, GREY)
    for hitbox in active_hitboxes(tick):
        if not hitbox.round:
            painter.hitbox(hitbox, ORANGE)


def _draw_probes(painter: LevelPainter, game: Game) -> None:
    ctx = game.context().player_context()
    player = ctx.actor
    left, feet, right, _ = ctx.actor.rect
    painter.rect((left, feet - ctx.content.movement.jump.ground_check, right, feet), GREEN if player.grounded else RED)
    for side, edge in ((-1, left), (1, right)):
        touching = wall_beside(player, ctx.tick.space, side, WALL_PROBE)
        for y in (feet + player.height / 4, feet + player.height * 3 / 4):
            painter.line((edge, y), (edge + side * DRAWN_PROBE_LENGTH, y), BLUE, 4 if touching else 1)
    if player.state == "plunge":
        painter.circle((player.x, player.y), ctx.content.movement.plunge.radius, GREEN)


GIZMOS = [EditorGizmo(N_("Hitboxes"), _draw_hitboxes), EditorGizmo(N_("Probes"), _draw_probes)]
