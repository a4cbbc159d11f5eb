"""The text over the game: signs, prompts, prices, damage numbers, item banners, cutscene lines and notices."""

from game.language import _, pgettext, project_text
from game.loading.problems import Problem
from game.schema.level import Point
from game.sim import events
from game.sim.arena import begun_actions, playing_cutscene
from game.sim.context import TickContext
from game.sim.interaction import is_near, usable_object
from game.sim.objects.progression import remaining_pickups
from game.sim.objects.story import Sign
from game.view.camera import Camera
from game.view.rig_renderer import FadeTimer
from game.view.screen import ScreenCanvas
from game.view.wording import worded

NUMBER_TIME = 0.9  # Seconds.
BANNER_TIME = 4.0  # Seconds.
SIGN_FADE = 0.15  # Seconds.
MAX_NUMBERS = 12
MAX_NOTICES = 3


class Captions:
    def __init__(self, screen: ScreenCanvas, camera: Camera) -> None:
        self._screen = screen
        self._camera = camera
        self.numbers: list[tuple[FadeTimer, Point, int]] = []
        self.banner: tuple[FadeTimer, str, str | None] = FadeTimer(), "", ""  # Untranslated. A boss has no text.
        self._sign_alphas: dict[int, float] = {}  # How far each sign's text has faded in, by the sign's id.

    def on_event(self, event: events.Event, tick: TickContext) -> None:
        content = tick.content
        if isinstance(event, events.Hit):
            for dummy in (
                enemy_ctx.actor
                for enemy_ctx in tick.enemy_contexts()
                if enemy_ctx.actor.id == event.target and enemy_ctx.definition.immortal
            ):
                place = dummy.x + (tick.state.tick % 5 - 2) * 0.22, dummy.y + dummy.height
                self.numbers = [*self.numbers[1 - MAX_NUMBERS :], (FadeTimer(NUMBER_TIME), place, event.damage)]
        elif isinstance(event, events.PickedUp) and (item := content.items.get(event.item)):
            self.banner = FadeTimer(BANNER_TIME), item.name, item.text
        elif isinstance(event, events.BossDied) and (boss_def := content.bosses.get(event.boss)):
            self.banner = FadeTimer(BANNER_TIME), boss_def.name, None

    def add(self, tick: TickContext, seconds: float) -> None:
        screen = self._screen
        self._add_signs(tick, seconds)
        self._add_prices_and_prompt(tick)
        for timer, (x, y), damage in self.numbers:
            timer.age += seconds
            screen_x, screen_y = self._to_screen(x, y + 1.4 - timer.remaining**3)
            for shift, tint in ((1.5, screen.colours.paper), (0, screen.colours.ink)):
                screen.text(
                    str(damage), screen_x + shift, screen_y - shift, 28, tint, "centre", min(1.0, timer.remaining * 3)
                )
        self.numbers = [number for number in self.numbers if number[0].remaining]
        self._add_banner(seconds)
        if cutscene := playing_cutscene(tick.world, tick.content):
            bar = 78 * min(1.0, cutscene[0].clock / 12)
            for low in (0, screen.height - bar):
                screen.sprites.add_stretched(
                    screen.textures.fill, (0, low, screen.width, low + bar), screen.colours.ink
                )
            screen.text(_("{interact} Skip"), screen.width - 30, screen.height - bar + 39, 16, align="right", alpha=0.7)
            if cutscene[1].text:
                screen.caption(project_text(cutscene[1].text), screen.width / 2, 14, 24, width=screen.width - 200)

        for _running, call, action in begun_actions(tick.world, tick.content):
            if action.shows_text:
                screen.caption(
                    project_text(call.text), screen.width / 2, 14 if cutscene else 110, 24, width=screen.width - 200
                )

    def add_notices(self, notices: list[Problem]) -> None:
        if notices:
            hidden = len(notices) - MAX_NOTICES
            more = [_("… and {count} more").format(count=hidden)] if hidden > 0 else []
            lines = [str(notice).replace("{", "(").replace("}", ")") for notice in notices[:MAX_NOTICES]]
            self._screen.caption("\n".join([*lines, *more]), 0, 76, 13, width=self._screen.width - 100)

    def _to_screen(self, x: float, y: float) -> Point:
        left, bottom, right, top = self._camera.view
        return (x - left) / (right - left) * self._screen.width, (y - bottom) / (top - bottom) * self._screen.height

    def _add_signs(self, tick: TickContext, seconds: float) -> None:
        for sign in tick.present("sign"):
            near = is_near(tick, sign, tick.content.stats.gathering.reach)
            alpha = self._sign_alphas.get(sign.id, float(near)) + (1 if near else -1) * seconds / SIGN_FADE
            self._sign_alphas[sign.id] = alpha = max(0.0, min(1.0, alpha))
            if alpha and isinstance(sign.props, Sign):
                self._screen.caption(project_text(sign.props.text), *self._to_screen(sign.x, sign.y + 3.4), alpha=alpha)

    def _add_prices_and_prompt(self, tick: TickContext) -> None:
        screen = self._screen
        usable = usable_object(tick)
        for pickup in remaining_pickups(tick):
            if pickup.props.price:
                x, y = self._to_screen(pickup.x, pickup.y + max(0.7, pickup.height / 2) + 0.75)
                screen.sprites.add(screen.textures[screen.style.sprites.geo], x - 12, y, 0, 40, 40)
                screen.text(str(pickup.props.price), x, y, 17, screen.colours.ink)
        if usable and not tick.world.conversation:
            prompt = worded(usable.props.prompt(usable, tick), screen.style)
            screen.caption(prompt, *self._to_screen(usable.x, usable.y + 2.3), 16)

    def _add_banner(self, seconds: float) -> None:
        screen = self._screen
        timer, name, about = self.banner
        if timer.remaining:
            title = project_text(name)
            beaten = project_text(screen.style.words.boss_beaten) or pgettext("under a boss's name", "is laid to rest")
            text = beaten if about is None else project_text(about)
            timer.age += seconds
            x, y = screen.width / 2, screen.height * 0.72
            alpha = min(1.0, timer.age * 6, timer.remaining * 8)
            half = max(screen.measure(title, 32), screen.measure(text)) / 2 + 30
            screen.panel((x - half, y - (52 if text else 28), x + half, y + 30), alpha=0.9 * alpha)
            screen.text(title, x, y, 32, screen.colours.highlight, "centre", alpha)
            screen.text(text, x, y - 33, align="centre", alpha=alpha)
