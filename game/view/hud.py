"""The HUD: the player's resources, skill costs and statuses, and a bar for each boss."""

from game.schema.content import BossDef
from game.schema.declare import ticks
from game.schema.forms import Form
from game.schema.moves import Move
from game.schema.patterns import StatusKind
from game.sim import stats
from game.sim.boss import resources
from game.sim.context import BossContext, TickContext
from game.view.screen import ScreenCanvas
from game.view.sprite_batch import ASH, DANGER, GOLD, INK, PAPER, Tint, rect_around, sub_sprite, tint_of

MAX_PIPS = 16  # More HP than this is shown as a bar, and more springs than a third of it as a number.
BOSS_BAR_DRAIN = 0.25  # The share of a boss's bar that the pale mark of recent damage shrinks by in a second.
BOSS_BAR_HEIGHT = 62
MAX_BOSS_BARS = 5
SPIRIT = tint_of("#3d9484")
SPRING = tint_of("#d9a441")
HARMFUL: tuple[StatusKind, ...] = ("slow", "silence", "poison", "root")
STATUS_TINTS: dict[StatusKind, Tint] = {
    "haste": tint_of("#e08a2e"),
    "armour": tint_of("#a08c68"),
    "invincibility": tint_of("#7fb6e6"),
    "might": tint_of("#a35bd0"),
    "slow": tint_of("#a9b2b8"),
    "silence": tint_of("#7d7fc4"),
    "poison": tint_of("#74a83a"),
    "root": tint_of("#b0763c"),
}


class Hud:
    def __init__(self, screen: ScreenCanvas) -> None:
        self._screen = screen
        self._recent_hp_shares: dict[int, float] = {}  # Where the pale mark of recent damage ends, by boss id.

    def add(self, tick: TickContext, seconds: float) -> None:
        screen = self._screen
        player = tick.player
        form = tick.form
        progress = tick.progress
        content = tick.content
        accent = tint_of(form.accent)
        screen.add_cached(
            self._add_form_icon, form.icon, min(1.0, progress.soul / max(1, content.stats.soul.max)), accent
        )
        screen.add_cached(self._add_hp, player.hp, stats.max_hp(progress, content), accent)
        screen.add_cached(self._add_spirit, player.spirit / max(1, content.stats.spirit.max))
        earned = progress.kill_points / max(1, content.stats.springs.kill_points)
        screen.add_cached(
            self._add_springs_and_geo, progress.springs, stats.max_springs(progress, content), earned, progress.geo
        )
        named = (each.move for each in tick.moveset.moves.values() if each.move.name)
        skills = [(move, stats.move_cost(tick, move), stats.can_afford(tick, move)) for move in named]
        screen.add_cached(self._add_skills, form, skills, accent)
        self._add_statuses(tick, screen.height - 140)
        living = [boss_ctx for boss_ctx in tick.boss_contexts() if boss_ctx.actor.hp > 0]
        sharing = [boss_ctx for boss_ctx in living if boss_ctx.definition.shares_hp]
        groups = [*([boss_ctx] for boss_ctx in living if boss_ctx not in sharing), *([sharing] if sharing else [])]
        for row, group in enumerate(groups[:MAX_BOSS_BARS]):
            self._add_boss(group, row * BOSS_BAR_HEIGHT, seconds)

    def _add_boss(self, group: list[BossContext], y: float, seconds: float) -> None:
        """Adds one bar for a boss, or for the bosses that share their HP, with the meters of their named resources."""
        screen, boss, definition = self._screen, group[0].actor, group[0].definition
        share = boss.hp / definition.hp
        recent_share = max(share, self._recent_hp_shares.get(boss.id, 0.0) - BOSS_BAR_DRAIN * seconds)
        self._recent_hp_shares[boss.id] = recent_share
        name = " and ".join(boss_ctx.definition.name for boss_ctx in group)
        screen.add_cached(self._add_boss_bar, definition, name, boss.phase, share, recent_share, y)
        right = screen.width / 2 + 300 - 22 * len(definition.phases)
        for boss_ctx in group:
            for key, resource in boss_ctx.definition.resources.items():
                if resource.name:
                    meter = right - 90, y + 44, right, y + 54
                    screen.bar(meter, 1, ASH, 0.35)
                    screen.bar(meter, resources.amount_of(boss_ctx, key) / resource.max, tint_of(resource.colour))
                    screen.text(resource.name, right - 96, y + 49, 14, align="right")
                    right -= 108 + screen.measure(resource.name, 14)

    def _add_form_icon(self, icon: str, soul: float, accent: Tint) -> None:
        """Adds the form's icon, on a disc that fills with soul."""
        sprites = self._screen.sprites
        textures = self._screen.textures
        x, y = 68, self._screen.height - 67
        self._screen.panel((40, y - 49, 352, y + 49), PAPER, 0.86)
        sprites.add(textures["hud/disc"], x, y, 0, 52, 52, PAPER)
        sprites.add(textures["hud/disc"], x, y, 0, 52, 52, accent, 0.16)
        sprites.add(sub_sprite(textures["hud/disc"], top=soul), x, y, 0, 52, 52, accent, 0.85)
        sprites.add(textures["hud/circle"], x, y, 0, 52, 52)
        sprites.add(textures[f"icons/{icon}"], x, y, 0, 56, 56)

    def _add_hp(self, hp: int, maximum: int, accent: Tint) -> None:
        screen = self._screen
        x, y = 130, self._screen.height - 42
        tint = DANGER if hp * 4 <= maximum else accent
        if maximum > MAX_PIPS:
            screen.bar((x - 4, y - 11, x + 220, y + 11), 1, INK, 0.25)
            screen.bar((x - 4, y - 11, x + 220, y + 11), hp / maximum, tint)
            screen.text(f"{hp} / {maximum}", x + 8, y, 14)
            return
        step = min(22.0, 220 / maximum)
        drop = screen.textures["hud/life"]
        for pip in range(maximum):
            look = (tint, 1.0) if pip < hp else (PAPER, 0.3)
            screen.sprites.add(drop, x + step * (pip + 0.4), y, 0, step * 2.3, 50, *look)

    def _add_spirit(self, share: float) -> None:
        rect = 126, self._screen.height - 72, 350, self._screen.height - 62
        self._screen.bar(rect, 1, INK, 0.18)
        self._screen.bar(rect, share, SPIRIT)

    def _add_springs_and_geo(self, springs: int, maximum: int, earned: float, geo: int) -> None:
        """Adds the springs, of which the first empty one fills with kills, and the geo count."""
        screen = self._screen
        gourd = self._screen.textures["hud/gourd"]
        y = self._screen.height - 94
        screen.text("{spring}", 128, y, 14, INK)
        x = 142 + screen.measure("{spring}", 14)
        shares = [1.0 if index < springs else earned * (index == springs) for index in range(maximum)]
        for index, share in enumerate(shares if maximum <= MAX_PIPS // 3 else [1.0]):
            screen.sprites.add(gourd, x + index * 21, y, 0, 42, 42, PAPER, 0.3)
            screen.sprites.add(sub_sprite(gourd, top=share), x + index * 21, y, 0, 42, 42, SPRING)
        if maximum > MAX_PIPS // 3:
            screen.text(f"{springs} / {maximum}", x + 14, y, 16, INK)
        screen.text(str(geo), 348, y, 18, INK, "right")
        screen.sprites.add(screen.textures["things/coin"], 334 - screen.measure(str(geo)), y, 0, 44, 44)

    def _add_skills(self, form: Form, skills: list[tuple[Move, int, bool]], accent: Tint) -> None:
        screen = self._screen
        right, top = self._screen.width - 44, self._screen.height
        screen.panel((right - 176, top - 53 - 21 * len(skills), right + 4, top - 18), PAPER, 0.86)
        screen.text(form.name, right - 172, top - 34, 16, accent)
        for index, (move, cost, affordable) in enumerate(skills):
            y = top - 57 - index * 21
            alpha = 1.0 if affordable else 0.4
            if move.input:
                screen.text(f"{{{move.input.button}}}", right - 160, y, 14, INK, "centre", alpha)
            screen.text(move.name, right - 140, y, 14, INK, alpha=alpha)
            screen.text(str(cost or ""), right, y, 14, SPIRIT if move.cost_stat == "spirit" else accent, "right", alpha)

    def _add_statuses(self, tick: TickContext, y: float) -> None:
        screen = self._screen
        for active_status in tick.player.statuses:
            if status := tick.content.statuses.get(active_status.status):
                screen.panel((44, y - 15, 150, y + 15), DANGER if status.kind in HARMFUL else INK)
                screen.text(status.name, 48, y + 3, 14)
                left = 1 - active_status.clock / max(1, ticks(status.duration))
                screen.bar((48, y - 11, 146, y - 7), left, STATUS_TINTS[status.kind])
                y -= 34

    def _add_boss_bar(
        self, boss_def: BossDef, name: str, phase_number: int, share: float, recent_share: float, y: float
    ) -> None:
        screen = self._screen
        left, right = screen.width / 2 - 320, screen.width / 2 + 320
        screen.panel((left - 6, y + 8, right + 6, y + 66), INK, 0.8)
        screen.text(name, left + 4, y + 49, 20)
        for filled, tint, alpha in ((1.0, ASH, 0.35), (recent_share, PAPER, 1.0), (share, DANGER, 1.0)):
            screen.bar((left, y + 16, right, y + 33), filled, tint, alpha)
        for index, phase in enumerate(boss_def.phases):
            if index:
                screen.sprites.add_stretched(
                    screen.textures.fill, rect_around(left + 640 * phase.threshold, y + 25, 1, 11), PAPER
                )
            look = (GOLD, 1.0) if index < phase_number else (ASH, 0.6)
            x = right + 12 - 22 * (len(boss_def.phases) - index)
            screen.sprites.add(screen.textures["effects/star"], x, y + 49, 0, 13, 13, *look)
