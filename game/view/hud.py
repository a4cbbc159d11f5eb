"""The HUD: what the player has, what skills cost, statuses, and each boss's bar."""

from game.schema.content import BossDef
from game.schema.declare import ticks
from game.schema.forms import SKILL_SLOTS, Form
from game.schema.patterns import StatusKind
from game.sim import stats
from game.sim.context import TickContext
from game.view.screen import ScreenCanvas
from game.view.sprite_batch import ASH, DANGER, GOLD, INK, PAPER, Tint, rect_around, sub_sprite, tint_of

MAX_PIPS = 16  # More HP than this is a bar, and more springs than half of it a number.
BOSS_BAR_DRAIN = 0.25  # The share of a boss's bar that a wound's pale mark loses in a second.
BOSS_BAR_HEIGHT = 62
SPIRIT, SPRING = tint_of("#3d9484"), tint_of("#d9a441")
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
        self._wounded: dict[int, float] = {}  # The share of its bar that each boss lately had, by id.

    def add(self, tick: TickContext, seconds: float) -> None:
        screen, me, form = self._screen, tick.player, tick.form
        progress, content, accent = tick.progress, tick.content, tint_of(form.accent)
        screen.keep(self._emblem, form.icon, min(1.0, progress.soul / max(1, content.stats.soul.max)), accent)
        screen.keep(self._life, me.hp, stats.max_hp(progress, content), accent)
        screen.keep(self._spirit, me.spirit / max(1, content.stats.spirit.max))
        earned = progress.kill_points / max(1, content.stats.springs.kill_points)
        screen.keep(self._purse, progress.springs, stats.max_springs(progress, content), earned, progress.geo)
        prices = [(stats.skill_cost(tick, slot), stats.can_afford(tick, slot)) for slot in SKILL_SLOTS]
        screen.keep(self._skills, form, prices, accent)
        self._statuses(tick, screen.height - 140)
        living = [ctx for ctx in tick.boss_contexts() if ctx.actor.hp > 0]
        for row, ctx in enumerate(living):
            boss, share = ctx.actor, ctx.actor.hp / ctx.definition.hp
            self._wounded[boss.id] = wounded = max(share, self._wounded.get(boss.id, 0.0) - BOSS_BAR_DRAIN * seconds)
            screen.keep(self._boss, ctx.definition, boss.phase, share, wounded, row * BOSS_BAR_HEIGHT)

    def _emblem(self, icon: str, soul: float, accent: Tint) -> None:
        """The form's icon, in a vessel that soul fills."""
        sprites, library, x, y = self._screen.sprites, self._screen.textures, 68, self._screen.height - 67
        self._screen.panel((40, y - 49, 352, y + 49), PAPER, 0.86)
        sprites.add(library["hud/disc"], x, y, 0, 52, 52, PAPER)
        sprites.add(library["hud/disc"], x, y, 0, 52, 52, accent, 0.16)
        sprites.add(sub_sprite(library["hud/disc"], top=soul), x, y, 0, 52, 52, accent, 0.85)
        sprites.add(library["hud/circle"], x, y, 0, 52, 52)
        sprites.add(library[f"icons/{icon}"], x, y, 0, 56, 56)

    def _life(self, hp: int, most: int, accent: Tint) -> None:
        screen, x, y = self._screen, 130, self._screen.height - 42
        tint = DANGER if hp * 4 <= most else accent
        if most > MAX_PIPS:
            screen.bar((x - 4, y - 11, x + 220, y + 11), 1, INK, 0.25)
            screen.bar((x - 4, y - 11, x + 220, y + 11), hp / most, tint)
            screen.text(f"{hp} / {most}", x + 8, y, 14)
            return
        step, drop = min(22.0, 220 / most), screen.textures["hud/life"]
        for pip in range(most):
            look = (tint, 1.0) if pip < hp else (PAPER, 0.3)
            screen.sprites.add(drop, x + step * (pip + 0.4), y, 0, step * 2.3, 50, *look)

    def _spirit(self, share: float) -> None:
        rect = 126, self._screen.height - 72, 350, self._screen.height - 62
        self._screen.bar(rect, 1, INK, 0.18)
        self._screen.bar(rect, share, SPIRIT)

    def _purse(self, springs: int, most: int, earned: float, geo: int) -> None:
        """Springs, of which the first empty one fills with kills, and geo."""
        screen, gourd, y = self._screen, self._screen.textures["hud/gourd"], self._screen.height - 94
        screen.text("{spring}", 128, y, 14, INK)
        x = 142 + screen.measure("{spring}", 14)
        shares = [1.0 if index < springs else earned * (index == springs) for index in range(most)]
        for index, share in enumerate(shares if most <= MAX_PIPS // 3 else [1.0]):
            screen.sprites.add(gourd, x + index * 21, y, 0, 42, 42, PAPER, 0.3)
            screen.sprites.add(sub_sprite(gourd, top=share), x + index * 21, y, 0, 42, 42, SPRING)
        if most > MAX_PIPS // 3:
            screen.text(f"{springs} / {most}", x + 14, y, 16, INK)
        screen.text(str(geo), 348, y, 18, INK, "right")
        screen.sprites.add(screen.textures["things/coin"], 334 - screen.measure(str(geo)), y, 0, 44, 44)

    def _skills(self, form: Form, prices: list[tuple[int, bool]], accent: Tint) -> None:
        screen, right, top = self._screen, self._screen.width - 44, self._screen.height
        screen.panel((right - 176, top - 116, right + 4, top - 18), PAPER, 0.86)
        screen.text(form.name, right - 172, top - 34, 16, accent)
        for index, (slot, (cost, affordable)) in enumerate(zip(SKILL_SLOTS, prices, strict=True)):
            y, alpha = top - 57 - index * 21, 1.0 if affordable else 0.4
            screen.text(f"{{{slot}}}", right - 160, y, 14, INK, "centre", alpha)
            screen.text(getattr(form, slot).name, right - 140, y, 14, INK, alpha=alpha)
            screen.text(str(cost), right, y, 14, accent if slot == "soul" else SPIRIT, "right", alpha)

    def _statuses(self, tick: TickContext, y: float) -> None:
        screen = self._screen
        for affliction in tick.player.statuses:
            if status := tick.content.statuses.get(affliction.status):
                screen.panel((44, y - 15, 150, y + 15), DANGER if status.kind in HARMFUL else INK)
                screen.text(status.name, 48, y + 3, 14)
                left = 1 - affliction.clock / max(1, ticks(status.duration))
                screen.bar((48, y - 11, 146, y - 7), left, STATUS_TINTS[status.kind])
                y -= 34

    def _boss(self, kit: BossDef, reached: int, share: float, wounded: float, y: float) -> None:
        screen = self._screen
        left, right = screen.width / 2 - 320, screen.width / 2 + 320
        screen.panel((left - 6, y + 8, right + 6, y + 66), INK, 0.8)
        screen.text(kit.name, left + 4, y + 49, 20)
        for filled, tint, alpha in ((1.0, ASH, 0.35), (wounded, PAPER, 1.0), (share, DANGER, 1.0)):
            screen.bar((left, y + 16, right, y + 33), filled, tint, alpha)
        for index, phase in enumerate(kit.phases):
            if index:
                screen.sprites.add_stretched(
                    screen.textures.fill, rect_around(left + 640 * phase.threshold, y + 25, 1, 11), PAPER
                )
            look = (GOLD, 1.0) if index < reached else (ASH, 0.6)
            x = right + 12 - 22 * (len(kit.phases) - index)
            screen.sprites.add(screen.textures["effects/star"], x, y + 49, 0, 13, 13, *look)
