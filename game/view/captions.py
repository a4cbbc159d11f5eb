"""The words over the picture: signs, prompts, prices, damage, items, cutscene lines and notices."""

from game.loading.problems import Problem
from game.schema.level import Point
from game.sim import events
from game.sim.arena import playing_cutscene
from game.sim.context import TickContext
from game.sim.interaction import is_near, usable_object
from game.sim.objects.progression import Pickup, remaining_pickups
from game.sim.objects.story import Sign
from game.view.camera import Camera
from game.view.rig_renderer import FadeTimer
from game.view.screen import ScreenCanvas
from game.view.sprite_batch import GOLD, INK, PAPER

NUMBER_TIME, BANNER_TIME, SIGN_FADE = 0.9, 4.0, 0.15  # Seconds.
MAX_NUMBERS, MAX_NOTICES = 12, 3


class Captions:
    def __init__(self, screen: ScreenCanvas, lens: Camera) -> None:
        self._screen, self._lens = screen, lens
        self.numbers: list[tuple[FadeTimer, Point, int]] = []
        self.banner = FadeTimer(), "", ""
        self._reading: dict[int, float] = {}  # How far each sign has faded in.

    def hear(self, event: events.Event, tick: TickContext) -> None:
        content = tick.content
        if isinstance(event, events.Hit):
            for post in (
                enemy_ctx.actor
                for enemy_ctx in tick.enemy_contexts()
                if enemy_ctx.actor.id == event.target and enemy_ctx.definition.immortal
            ):
                place = post.x + (tick.state.tick % 5 - 2) * 0.22, post.y + post.height
                self.numbers = [*self.numbers[1 - MAX_NUMBERS :], (FadeTimer(NUMBER_TIME), place, event.damage)]
        elif isinstance(event, events.PickedUp) and (item := content.items.get(event.item)):
            self.banner = FadeTimer(BANNER_TIME), item.name, item.text
        elif isinstance(event, events.BossDied) and (kit := content.bosses.get(event.boss)):
            self.banner = FadeTimer(BANNER_TIME), kit.name, "is laid to rest"

    def add(self, tick: TickContext, seconds: float) -> None:
        screen = self._screen
        self._signs(tick, seconds)
        self._offers(tick)
        for clock, (x, y), damage in self.numbers:
            clock.age += seconds
            across, up = self._on_screen(x, y + 1.4 - clock.remaining**3)
            for shift, tint in ((1.5, PAPER), (0, INK)):
                screen.text(str(damage), across + shift, up - shift, 28, tint, "centre", min(1.0, clock.remaining * 3))
        self.numbers = [number for number in self.numbers if number[0].remaining]
        self._banner(seconds)
        if scene := playing_cutscene(tick.world, tick.content):
            bar = 78 * min(1.0, scene[0].clock / 12)
            for low in (0, screen.height - bar):
                screen.sprites.add_stretched(screen.textures.fill, (0, low, screen.width, low + bar), INK)
            screen.text("{interact} Skip", screen.width - 30, screen.height - bar + 39, 16, align="right", alpha=0.7)
            if scene[1].text:
                screen.caption(scene[1].text, screen.width / 2, 14, 24, width=screen.width - 200)

    def put_notices(self, notices: list[Problem]) -> None:
        if notices:
            more = [f"… and {len(notices) - MAX_NOTICES} more"] if len(notices) > MAX_NOTICES else []
            lines = [str(notice).replace("{", "(").replace("}", ")") for notice in notices[:MAX_NOTICES]]
            self._screen.caption("\n".join([*lines, *more]), 0, 76, 13, width=self._screen.width - 100)

    def _on_screen(self, x: float, y: float) -> Point:
        left, bottom, right, top = self._lens.view
        return (x - left) / (right - left) * self._screen.width, (y - bottom) / (top - bottom) * self._screen.height

    def _signs(self, tick: TickContext, seconds: float) -> None:
        for sign in tick.level.all("sign"):
            near = is_near(tick, sign, tick.content.stats.gathering.reach)
            shown = self._reading.get(sign.id, float(near)) + (1 if near else -1) * seconds / SIGN_FADE
            self._reading[sign.id] = shown = max(0.0, min(1.0, shown))
            if shown and isinstance(sign.props, Sign):
                self._screen.caption(sign.props.text, *self._on_screen(sign.x, sign.y + 3.4), alpha=shown)

    def _offers(self, tick: TickContext) -> None:
        screen, within_reach = self._screen, usable_object(tick)
        for thing in remaining_pickups(tick):
            if thing.props.price:
                x, y = self._on_screen(thing.x, thing.y + max(0.7, thing.height / 2) + 0.75)
                screen.sprites.add(screen.textures["things/coin"], x - 12, y, 0, 40, 40)
                screen.text(str(thing.props.price), x, y, 17, INK)
        if within_reach:
            role, words = within_reach.props, "{interact} Rest"
            if isinstance(role, Pickup) and (item := tick.content.items.get(role.item)):
                short = role.price - tick.progress.geo
                offer = f"{item.name}: {short} more geo" if short > 0 else f"{{interact}} Buy {item.name}"
                words = f"{offer}\n{item.text}"
            screen.caption(words, *self._on_screen(within_reach.x, within_reach.y + 2.3), 16)

    def _banner(self, seconds: float) -> None:
        screen, (clock, title, text) = self._screen, self.banner
        if clock.remaining:
            clock.age += seconds
            x, y, alpha = screen.width / 2, screen.height * 0.72, min(1.0, clock.age * 6, clock.remaining * 8)
            half = max(screen.measure(title, 32), screen.measure(text)) / 2 + 30
            screen.panel((x - half, y - (52 if text else 28), x + half, y + 30), alpha=0.9 * alpha)
            screen.text(title, x, y, 32, GOLD, "centre", alpha)
            screen.text(text, x, y - 33, align="centre", alpha=alpha)
