"""The HUD: what the player has, what skills cost, statuses, and the boss's bar."""

from game.schema.declare import ticks
from game.schema.forms import SLOTS
from game.schema.patterns import StatusKind
from game.sim.boss.records import Bout
from game.sim.player import stats
from game.sim.state import Cast
from game.view.batch import ASH, DANGER, GOLD, INK, PAPER, Tint, around, part, tint_of
from game.view.screen import Screen

MOST_PIPS = 16  # More HP than this is a bar, and more springs than half of it a number.
DRAIN = 0.25  # The share of a boss's bar that a wound's pale mark loses in a second.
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
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._wounded = 0.0  # The share of its bar that the boss lately had.

    def put(self, cast: Cast, seconds: float) -> None:
        screen, accent = self._screen, tint_of(cast.frame.form.accent)
        top = screen.height
        screen.panel((40, top - 116, 352, top - 18), PAPER, 0.86)
        self._emblem(cast, 68, top - 67, accent)
        self._life(cast, 130, top - 42, accent)
        spirit = 126, top - 72, 350, top - 62
        screen.bar(spirit, 1, INK, 0.18)
        screen.bar(spirit, cast.frame.me.spirit / max(1, cast.scene.content.stats.spirit.max), SPIRIT)
        self._purse(cast, 130, top - 94)
        self._skills(cast, accent)
        self._statuses(cast, top - 140)
        if cast.bout and cast.bout.me.hp > 0:
            self._boss(cast.bout, seconds)

    def _emblem(self, cast: Cast, x: float, y: float, accent: Tint) -> None:
        """The form's icon, in a vessel that soul fills."""
        sprites, library = self._screen.sprites, self._screen.library
        soul = min(1.0, cast.state.progress.soul / max(1, cast.scene.content.stats.soul.max))
        sprites.put(library["hud/disc"], x, y, 0, 52, 52, PAPER)
        sprites.put(library["hud/disc"], x, y, 0, 52, 52, accent, 0.16)
        sprites.put(part(library["hud/disc"], top=soul), x, y, 0, 52, 52, accent, 0.85)
        sprites.put(library["hud/circle"], x, y, 0, 52, 52)
        sprites.put(library[f"icons/{cast.frame.form.icon}"], x, y, 0, 56, 56)

    def _life(self, cast: Cast, x: float, y: float, accent: Tint) -> None:
        screen, hp, most = self._screen, cast.frame.me.hp, stats.max_hp(cast.state.progress, cast.scene.content)
        tint = DANGER if hp * 4 <= most else accent
        if most > MOST_PIPS:
            screen.bar((x - 4, y - 11, x + 220, y + 11), 1, INK, 0.25)
            screen.bar((x - 4, y - 11, x + 220, y + 11), hp / most, tint)
            screen.text(f"{hp} / {most}", x + 8, y, 14)
            return
        step, drop = min(22.0, 220 / most), screen.library["hud/life"]
        for pip in range(most):
            look = (tint, 1.0) if pip < hp else (PAPER, 0.3)
            screen.sprites.put(drop, x + step * (pip + 0.4), y, 0, step * 2.3, 50, *look)

    def _purse(self, cast: Cast, x: float, y: float) -> None:
        """Springs, of which the first empty one fills with kills, and geo."""
        screen, progress, content = self._screen, cast.state.progress, cast.scene.content
        most, gourd = stats.max_springs(progress, content), screen.library["hud/gourd"]
        screen.text("{spring}", x - 2, y, 14, INK)
        x += screen.measure("{spring}", 14) + 12
        earned = progress.kill_points / max(1, content.stats.springs.kill_points)
        shares = [1.0 if index < progress.springs else earned * (index == progress.springs) for index in range(most)]
        for index, share in enumerate(shares if most <= MOST_PIPS // 3 else [1.0]):
            screen.sprites.put(gourd, x + index * 21, y, 0, 42, 42, PAPER, 0.3)
            screen.sprites.put(part(gourd, top=share), x + index * 21, y, 0, 42, 42, SPRING)
        if most > MOST_PIPS // 3:
            screen.text(f"{progress.springs} / {most}", x + 14, y, 16, INK)
        screen.text(str(progress.geo), 348, y, 18, INK, "right")
        screen.sprites.put(screen.library["things/coin"], 334 - screen.measure(str(progress.geo)), y, 0, 44, 44)

    def _skills(self, cast: Cast, accent: Tint) -> None:
        screen, progress, form = self._screen, cast.state.progress, cast.frame.form
        right, top = screen.width - 44, screen.height
        screen.panel((right - 176, top - 116, right + 4, top - 18), PAPER, 0.86)
        screen.text(form.name, right - 172, top - 34, 16, accent)
        for index, slot in enumerate(SLOTS):
            skill, y = getattr(form, slot), top - 57 - index * 21
            cost = round(skill.cost * stats.modifier(progress, cast.scene.content, f"{progress.form}.{slot}").cost)
            alpha = 1.0 if (progress.soul if slot == "soul" else cast.frame.me.spirit) >= cost else 0.4
            screen.text(f"{{{slot}}}", right - 160, y, 14, INK, "centre", alpha)
            screen.text(skill.name, right - 140, y, 14, INK, alpha=alpha)
            screen.text(str(cost), right, y, 14, accent if slot == "soul" else SPIRIT, "right", alpha)

    def _statuses(self, cast: Cast, y: float) -> None:
        screen = self._screen
        for affliction in cast.frame.me.afflictions:
            if status := cast.scene.content.statuses.get(affliction.status):
                screen.panel((44, y - 15, 150, y + 15), DANGER if status.kind in HARMFUL else INK)
                screen.text(status.name, 48, y + 3, 14)
                left = 1 - affliction.clock / max(1, ticks(status.duration))
                screen.bar((48, y - 11, 146, y - 7), left, STATUS_TINTS[status.kind])
                y -= 34

    def _boss(self, bout: Bout, seconds: float) -> None:
        screen, share = self._screen, bout.me.hp / bout.kit.kind.hp
        left, right = screen.width / 2 - 320, screen.width / 2 + 320
        self._wounded = max(share, self._wounded - DRAIN * seconds)
        screen.panel((left - 6, 8, right + 6, 66), INK, 0.8)
        screen.text(bout.kit.kind.name, left + 4, 49, 20)
        for filled, tint, alpha in ((1.0, ASH, 0.35), (self._wounded, PAPER, 1.0), (share, DANGER, 1.0)):
            screen.bar((left, 16, right, 33), filled, tint, alpha)
        for index, phase in enumerate(bout.kit.phases):
            if index:
                screen.sprites.fit(screen.library.fill, around(left + 640 * phase.threshold, 25, 1, 11), PAPER)
            look = (GOLD, 1.0) if index < bout.me.phase else (ASH, 0.6)
            x = right + 12 - 22 * (len(bout.kit.phases) - index)
            screen.sprites.put(screen.library["effects/star"], x, 49, 0, 13, 13, *look)
