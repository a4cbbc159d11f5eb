"""Gizmos for a boss's weak points, and for the hitboxes that its current pattern is about to open."""

from editor.overlay.gizmo import Gizmo
from editor.overlay.painter import GREY, RED, YELLOW, LevelPainter
from game.schema.patterns import Area, Projectile, Strike
from game.session.game import Game
from game.sim.boss import windows
from game.sim.combat.dangers import placed
from game.sim.combat.performance import ACTIVE
from game.sim.physics.shapes import standing


def _draw_weak_points(painter: LevelPainter, game: Game) -> None:
    if bout := game.cast().bout:
        boss = bout.me
        for box in bout.kit.kind.weak_points.values():
            painter.rect(placed(box, boss.x, boss.y, boss.facing), GREY)
        if window := windows.of(bout, boss.window):
            painter.rect(windows.weak_rect(bout, window), YELLOW)


def _draw_coming_hitboxes(painter: LevelPainter, game: Game) -> None:
    room = game.state.room
    boss = room.boss
    if not boss or not boss.performance or boss.performance.stage >= ACTIVE:
        return
    for effect in game.content.patterns[boss.performance.pattern].effects:
        if isinstance(effect, Strike):
            painter.rect(placed(effect.box, boss.x, boss.y, boss.facing), RED)
        elif isinstance(effect, Area):
            anchor = boss if effect.anchor == "self" else room.player
            for copy in range(effect.count):
                x = anchor.x + effect.spacing * copy * boss.facing
                painter.rect(placed(effect.box, x, anchor.y, boss.facing), RED)
        elif isinstance(effect, Projectile):
            x, y = boss.x + effect.x * boss.facing, boss.y + effect.y - effect.size / 2
            painter.rect(standing(x, y, effect.size, effect.size), RED)


GIZMOS = [Gizmo("Weak points", _draw_weak_points), Gizmo("Coming hitboxes", _draw_coming_hitboxes)]
