"""The HUD: the player's resources, skill costs and statuses, and a bar for each boss."""

from collections.abc import Callable
from functools import reduce

from game.language import _, project_text
from game.schema.content import BossDef
from game.schema.declare import ticks
from game.schema.forms import Form
from game.schema.hud import HudPart
from game.schema.moves import Move
from game.schema.patterns import StatusKind
from game.sim import stats
from game.sim.boss import resources
from game.sim.context import BossContext, TickContext
from game.view.hud_canvas import HudCanvas
from game.view.screen import CachedArgs, ScreenCanvas
from game.view.sprite_batch import Tint, rect_around, sub_sprite, tint_of

BOSS_BAR_DRAIN = 0.25  # The share of a boss's bar that the pale mark of recent damage shrinks by in a second.
BOSS_BAR_HEIGHT = 62
MAX_BOSS_BARS = 5
HARMFUL: tuple[StatusKind, ...] = ("slow", "silence", "poison", "root")
STATUS_TINTS: dict[StatusKind, Tint] = {
    "haste": tint_of("#e08a2e"),
    "armour": tint_of("#a08c68"),
    "invincibility": tint_of("#7fb6e6"),
    "might": tint_of("#a35bd0"),
    "slow": tint_of("#a9b2b8"),
    "ward": tint_of("#b98a4a"),
    "silence": tint_of("#7d7fc4"),
    "poison": tint_of("#74a83a"),
    "root": tint_of("#b0763c"),
}


class Hud:
    """`content/hud.toml` places, colours and hides its parts."""

    def __init__(self, screen: ScreenCanvas) -> None:
        self._screen = screen
        self._recent_hp_shares: dict[int, float] = {}  # Where the pale mark of recent damage ends, by boss id.

    def add(self, tick: TickContext, seconds: float) -> None:
        style = self._screen.style
        player = tick.player
        form = tick.form
        progress = tick.progress
        content = tick.content
        soul = min(1.0, progress.soul / max(1, content.stats.soul.max))
        earned = progress.kill_points / max(1, content.stats.springs.kill_points)
        named = (each.move for each in tick.moveset.moves.values() if each.move.name)
        skills = [(move, stats.move_cost(tick, move), stats.can_afford(tick, move)) for move in named]
        self._add_part(style.backing, self._add_backing)
        if content.stats.soul.max or form.icon:
            self._add_part(style.soul, self._add_soul, form, soul)
        self._add_part(style.hp, self._add_hp, form, player.hp, stats.max_hp(progress, content))
        if content.stats.spirit.max:
            self._add_part(style.spirit, self._add_spirit, player.spirit / content.stats.spirit.max)
        if max_springs := stats.max_springs(progress, content):
            self._add_part(style.springs, self._add_springs, progress.springs, max_springs, earned)
        self._add_part(style.geo, self._add_geo, progress.geo)
        if skills or len(content.forms) > 1:
            self._add_part(style.skills, self._add_skills, form, skills)
        if style.statuses.shown and player.statuses:
            self._add_statuses(tick)
        if style.bosses.shown:
            living = [boss_ctx for boss_ctx in tick.boss_contexts() if boss_ctx.actor.hp > 0]
            sharing = [boss_ctx for boss_ctx in living if boss_ctx.definition.shares_hp]
            groups = [*([ctx] for ctx in living if ctx not in sharing), *([sharing] if sharing else [])]
            for row, group in enumerate(groups[:MAX_BOSS_BARS]):
                self._add_boss(group, row * BOSS_BAR_HEIGHT, seconds)

    def _add_part(self, part: HudPart, add: Callable[[*CachedArgs], None], *arguments: *CachedArgs) -> None:
        if part.shown:
            self._screen.add_cached(add, *arguments)

    def _add_backing(self) -> None:
        screen, part = self._screen, self._screen.style.backing
        rect = 0, -part.height / 2, part.width, part.height / 2
        HudCanvas(screen, part).panel(rect, screen.colours.paper, part.opacity)

    def _add_soul(self, form: Form, share: float) -> None:
        """Adds the form's icon, on a disc that fills with soul."""
        screen, part = self._screen, self._screen.style.soul
        canvas = HudCanvas(screen, part)
        tint = tint_of(part.colour or form.accent)
        disc = screen.textures[screen.style.sprites.disc]
        canvas.sprite(disc, 0, 0, (52, 52), screen.colours.paper)
        canvas.sprite(disc, 0, 0, (52, 52), tint, 0.16)
        canvas.sprite(sub_sprite(disc, top=share), 0, 0, (52, 52), tint, 0.85)
        canvas.sprite(screen.textures[screen.style.sprites.circle], 0, 0, (52, 52))
        if form.icon:
            canvas.sprite(screen.textures[f"icons/{form.icon}"], 0, 0, (56, 56))

    def _add_hp(self, form: Form, hp: int, maximum: int) -> None:
        screen, part = self._screen, self._screen.style.hp
        canvas, colours = HudCanvas(screen, part), screen.colours
        tint = colours.danger if hp * 4 <= maximum else tint_of(part.colour or form.accent)
        if maximum > part.max_pips:
            canvas.bar((-4, -11, part.width, 11), 1, colours.ink, 0.25)
            canvas.bar((-4, -11, part.width, 11), hp / maximum, tint)
            canvas.text(f"{hp} / {maximum}", 8, 0, 14, colours.paper)
            return
        step = min(22.0, part.width / maximum)
        drop = screen.textures[screen.style.sprites.hp]
        for pip in range(maximum):
            look = (tint, 1.0) if pip < hp else (colours.paper, 0.3)
            canvas.sprite(drop, step * (pip + 0.4), 0, (step * 2.3, 50), *look)

    def _add_spirit(self, share: float) -> None:
        screen, part = self._screen, self._screen.style.spirit
        canvas = HudCanvas(screen, part)
        canvas.bar((0, -5, part.width, 5), 1, screen.colours.ink, 0.18)
        canvas.bar((0, -5, part.width, 5), share, tint_of(part.colour))

    def _add_springs(self, springs: int, maximum: int, earned: float) -> None:
        """Adds the springs, of which the first empty one fills with kills."""
        screen, part = self._screen, self._screen.style.springs
        canvas, colours = HudCanvas(screen, part), screen.colours
        gourd = screen.textures[screen.style.sprites.spring]
        canvas.text("{spring}", 0, 0, 14, colours.ink)
        x = 14 + canvas.measure("{spring}", 14)
        shares = [1.0 if index < springs else earned * (index == springs) for index in range(maximum)]
        for index, share in enumerate(shares if maximum <= part.max_pips else [1.0]):
            canvas.sprite(gourd, x + index * 21, 0, (42, 42), colours.paper, 0.3)
            canvas.sprite(sub_sprite(gourd, top=share), x + index * 21, 0, (42, 42), tint_of(part.colour))
        if maximum > part.max_pips:
            canvas.text(f"{springs} / {maximum}", x + 14, 0, 16, colours.ink)

    def _add_geo(self, geo: int) -> None:
        screen = self._screen
        canvas = HudCanvas(screen, screen.style.geo)
        canvas.text(str(geo), 0, 0, 18, screen.colours.ink, "right")
        canvas.sprite(screen.textures[screen.style.sprites.geo], -14 - canvas.measure(str(geo), 18), 0, (44, 44))

    def _add_skills(self, form: Form, skills: list[tuple[Move, int, bool]]) -> None:
        screen, style, part = self._screen, self._screen.style, self._screen.style.skills
        canvas, ink = HudCanvas(screen, part), screen.colours.ink
        left = -part.width
        canvas.panel((left, -35 - 21 * len(skills), 4, 0), screen.colours.paper, part.opacity)
        name = project_text(form.name)
        canvas.text(name, left + 4, -16, canvas.size_to_fit(name, 16, part.width - 4), tint_of(form.accent))
        for index, (move, cost, affordable) in enumerate(skills):
            y = -39 - index * 21
            alpha = 1.0 if affordable else 0.4
            if move.input:
                canvas.text(f"{{{move.input.button}}}", left + 16, y, 14, ink, "centre", alpha)
            name = project_text(move.name)
            canvas.text(name, left + 36, y, canvas.size_to_fit(name, 14, part.width - 60), ink, alpha=alpha)
            colour = style.spirit.colour if move.cost_stat == "spirit" else style.soul.colour or form.accent
            canvas.text(str(cost or ""), 0, y, 14, tint_of(colour), "right", alpha)

    def _add_statuses(self, tick: TickContext) -> None:
        screen, part = self._screen, self._screen.style.statuses
        canvas, colours = HudCanvas(screen, part), screen.colours
        y = 0
        for active_status in tick.player.statuses:
            if status := tick.content.statuses.get(active_status.status):
                canvas.panel((0, y - 15, part.width, y + 15), colours.danger if status.kind in HARMFUL else colours.ink)
                name = project_text(status.name)
                canvas.text(name, 4, y + 3, canvas.size_to_fit(name, 14, part.width - 4), colours.paper)
                left = 1 - active_status.clock / max(1, ticks(status.duration))
                tint = tint_of(colour) if (colour := part.colours.get(status.kind)) else STATUS_TINTS[status.kind]
                canvas.bar((4, y - 11, part.width - 4, y - 7), left, tint)
                y -= 34

    def _add_boss(self, group: list[BossContext], y: float, seconds: float) -> None:
        """Adds one bar for a boss, or for the bosses that share their HP, with the meters of their named resources."""
        screen, boss, definition = self._screen, group[0].actor, group[0].definition
        canvas, colours = HudCanvas(screen, screen.style.bosses), screen.colours
        share = boss.hp / definition.hp
        recent_share = max(share, self._recent_hp_shares.get(boss.id, 0.0) - BOSS_BAR_DRAIN * seconds)
        self._recent_hp_shares[boss.id] = recent_share
        names = (project_text(boss_ctx.definition.name) for boss_ctx in group)
        name = reduce(lambda first, second: _("{first} and {second}").format(first=first, second=second), names)
        screen.add_cached(self._add_boss_bar, definition, name, boss.phase, share, recent_share, y)
        right = screen.style.bosses.width / 2 - 20 - 22 * len(definition.phases)
        for boss_ctx in group:
            for key, resource in boss_ctx.definition.resources.items():
                if resource.name:
                    meter, label = (right - 90, y + 44, right, y + 54), project_text(resource.name)
                    canvas.bar(meter, 1, colours.faint, 0.35)
                    canvas.bar(meter, resources.amount_of(boss_ctx, key) / resource.max, tint_of(resource.colour))
                    canvas.text(label, right - 96, y + 49, 14, colours.paper, "right")
                    right -= 108 + canvas.measure(label, 14)

    def _add_boss_bar(
        self, boss_def: BossDef, name: str, phase_number: int, share: float, recent_share: float, y: float
    ) -> None:
        screen, part = self._screen, self._screen.style.bosses
        canvas, colours = HudCanvas(screen, part), screen.colours
        left, right = -part.width / 2, part.width / 2
        canvas.panel((left - 6, y + 8, right + 6, y + 66), colours.ink, 0.8)
        canvas.text(name, left + 4, y + 49, 20, colours.paper)
        bar = left, y + 16, right, y + 33
        canvas.bar(bar, 1.0, colours.faint, 0.35)
        canvas.bar(bar, recent_share, colours.paper)
        canvas.bar(bar, share, colours.danger)
        for index, phase in enumerate(boss_def.phases):
            if index:
                canvas.fill(rect_around(left + part.width * phase.threshold, y + 25, 1, 11), colours.paper)
            look = (colours.highlight, 1.0) if index < phase_number else (colours.faint, 0.6)
            x = right + 12 - 22 * (len(boss_def.phases) - index)
            canvas.sprite(screen.textures[screen.style.sprites.phase], x, y + 49, (13, 13), *look)
