"""The words over the picture: signs, prompts, prices, damage, items, cutscene lines and notices."""

from game.loading.problems import Problem
from game.schema.level import Point
from game.schema.objects import Pickup, Sign
from game.sim import events
from game.sim.arena.changes import cutscene
from game.sim.player.surroundings import is_near, pickups, usable
from game.sim.state import Cast
from game.view.batch import GOLD, INK, PAPER
from game.view.camera import Lens
from game.view.figures import Fading
from game.view.screen import Screen

NUMBER_TIME, BANNER_TIME, SIGN_FADE = 0.9, 4.0, 0.15  # Seconds.
MOST_NUMBERS, MOST_NOTICES = 12, 3


class Captions:
    def __init__(self, screen: Screen, lens: Lens) -> None:
        self._screen, self._lens = screen, lens
        self.numbers: list[tuple[Fading, Point, int]] = []
        self.banner = Fading(), "", ""
        self._reading: dict[int, float] = {}  # How far each sign has faded in.

    def hear(self, event: events.Event, cast: Cast) -> None:
        content = cast.scene.content
        if isinstance(event, events.Hit):
            for post in (mind.me for mind in cast.minds if mind.me.id == event.target and mind.kind.immortal):
                place = post.x + (cast.state.tick % 5 - 2) * 0.22, post.y + post.height
                self.numbers = [*self.numbers[1 - MOST_NUMBERS :], (Fading(NUMBER_TIME), place, event.damage)]
        elif isinstance(event, events.PickedUp) and (item := content.items.get(event.item)):
            self.banner = Fading(BANNER_TIME), item.name, item.text
        elif isinstance(event, events.BossDied) and (kit := content.bosses.get(event.boss)):
            self.banner = Fading(BANNER_TIME), kit.kind.name, "is laid to rest"

    def put(self, cast: Cast, seconds: float) -> None:
        screen = self._screen
        self._signs(cast, seconds)
        self._offers(cast)
        for clock, (x, y), damage in self.numbers:
            clock.age += seconds
            across, up = self._on_screen(x, y + 1.4 - clock.left**3)
            for shift, tint in ((1.5, PAPER), (0, INK)):
                screen.text(str(damage), across + shift, up - shift, 28, tint, "centre", min(1.0, clock.left * 3))
        self.numbers = [number for number in self.numbers if number[0].left]
        self._banner(seconds)
        if scene := cutscene(cast.scene.world, cast.scene.content):
            bar = 78 * min(1.0, scene[0].clock / 12)
            for low in (0, screen.height - bar):
                screen.sprites.fit(screen.library.fill, (0, low, screen.width, low + bar), INK)
            screen.text("{interact} Skip", screen.width - 30, screen.height - bar + 39, 16, align="right", alpha=0.7)
            if scene[1].text:
                screen.caption(scene[1].text, screen.width / 2, 14, 24, width=screen.width - 200)

    def put_notices(self, notices: list[Problem]) -> None:
        if notices:
            more = [f"… and {len(notices) - MOST_NOTICES} more"] if len(notices) > MOST_NOTICES else []
            lines = [str(notice).replace("{", "(").replace("}", ")") for notice in notices[:MOST_NOTICES]]
            self._screen.caption("\n".join([*lines, *more]), 0, 76, 13, width=self._screen.width - 100)

    def _on_screen(self, x: float, y: float) -> Point:
        left, bottom, right, top = self._lens.view
        return (x - left) / (right - left) * self._screen.width, (y - bottom) / (top - bottom) * self._screen.height

    def _signs(self, cast: Cast, seconds: float) -> None:
        for sign in cast.scene.level.all("sign"):
            near = is_near(cast.frame, sign, cast.scene.content.stats.gathering.reach)
            shown = self._reading.get(sign.id, float(near)) + (1 if near else -1) * seconds / SIGN_FADE
            self._reading[sign.id] = shown = max(0.0, min(1.0, shown))
            if shown and isinstance(sign.role, Sign):
                self._screen.caption(sign.role.text, *self._on_screen(sign.x, sign.y + 3.4), alpha=shown)

    def _offers(self, cast: Cast) -> None:
        screen, within_reach = self._screen, usable(cast.frame)
        for thing, pickup in pickups(cast.frame):
            if pickup.price:
                x, y = self._on_screen(thing.x, thing.y + max(0.7, thing.height / 2) + 0.75)
                screen.sprites.put(screen.library["things/coin"], x - 12, y, 0, 40, 40)
                screen.text(str(pickup.price), x, y, 17, INK)
        if within_reach:
            role, words = within_reach.role, "{interact} Rest"
            if isinstance(role, Pickup) and (item := cast.scene.content.items.get(role.item)):
                short = role.price - cast.state.progress.geo
                offer = f"{item.name}: {short} more geo" if short > 0 else f"{{interact}} Buy {item.name}"
                words = f"{offer}\n{item.text}"
            screen.caption(words, *self._on_screen(within_reach.x, within_reach.y + 2.3), 16)

    def _banner(self, seconds: float) -> None:
        screen, (clock, title, text) = self._screen, self.banner
        if clock.left:
            clock.age += seconds
            x, y, alpha = screen.width / 2, screen.height * 0.72, min(1.0, clock.age * 6, clock.left * 8)
            half = max(screen.measure(title, 32), screen.measure(text)) / 2 + 30
            screen.panel((x - half, y - (52 if text else 28), x + half, y + 30), alpha=0.9 * alpha)
            screen.text(title, x, y, 32, GOLD, "centre", alpha)
            screen.text(text, x, y - 33, align="centre", alpha=alpha)
