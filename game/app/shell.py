"""All that stands round the game for a player: menus, settings, saves and notices."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from game.app.devices import position_of_symbol
from game.app.hands import Device, bindings_of
from game.app.journey import Journey
from game.app.menus.atlas import Atlas
from game.app.menus.brush import Brush
from game.app.menus.page import Move, Page, Question, Row
from game.app.menus.pause import Death, Pause
from game.app.menus.steering import Steering, moves_of
from game.app.menus.title import Credits, Title, clock
from game.app.settings import Settings, load_settings, store_settings
from game.schema.controls import Controls
from game.schema.feedback import SoundSettings
from game.schema.story import Story
from game.session.saves import SCRATCH, Slot
from game.sim.commands import RetryBoss
from game.sim.events import Event, PlayerDied
from game.view.screen import input_label

if TYPE_CHECKING:
    from game.app.window import GameWindow

NOTICE_TIME, STAMP_TIME = 9.0, 1.6  # Seconds.
LONGEST_FRAME = 0.25  # Seconds. A stall, or a sleeping computer, is not time played.
TICK = SoundSettings(name="wood", volume=0.35)


class Shell:
    """While a page is open the game stands still, and every press goes to the page."""

    def __init__(self, window: "GameWindow") -> None:
        self.window, self.game, window.shell = window, window.launch.game, self
        self.pages: list[Page] = []
        self.notices: dict[str, float] = {}  # With the time that each has left.
        self.journey = Journey(window.launch, self.tell)
        self.brush, self._steering = Brush(window.picture.screen, self.game, window.hands), Steering(window.hands)
        self._saves, self._stamp, self._fought = 0, 0.0, self.boss_here()
        self._just_left = False
        stored, trouble = load_settings()
        defaults = self.game.next_content.one("controls", Controls)
        self.settings = stored.upgraded(defaults, partial(position_of_symbol, window.system))
        self.tell(trouble)
        self._use_settings()
        if self.settings.full_screen and not (window.overlay or window.launch.playback):
            window.set_fullscreen(True)
        window.hands.listener, window.pads.on_loss = self._hear, self._lose_pad
        window.push_handlers(self)

    @property
    def story(self) -> Story:
        return self.game.next_content.one("story", Story)

    @property
    def at_title(self) -> bool:
        return bool(self.pages) and isinstance(self.pages[0], Title)

    @property
    def is_a_players(self) -> bool:
        """Not a script's game, nor the one that a designer has the editor open on."""
        return not self.window.launch.playback and not (self.window.overlay and self.journey.is_sandbox)

    @property
    def speed(self) -> float:
        return self.settings.speed if self.is_a_players else 1.0

    def input_label(self, device: Device, name: str) -> str:
        return input_label(device, name, self.window.picture.screen.key_labels)

    def boss_here(self) -> str:
        room = self.game.state.room
        return room.world.level if room.find_boss(room.world.level) else ""

    # What pages ask for.

    def open(self, page: Page) -> None:
        page.is_first = not self.pages
        self.pages.append(page)
        self._steering.settle()

    def close_page(self) -> None:
        self.pages.pop()
        self._steering.settle()

    def tell(self, notice: str) -> None:
        if notice:
            self.notices[notice] = NOTICE_TIME

    def adjust(self, **values: Any) -> None:
        self.change(replace(self.settings, **values))

    def change(self, settings: Settings) -> None:
        if settings.full_screen != self.settings.full_screen:
            self.window.set_fullscreen(settings.full_screen)
        self.settings = settings
        self._use_settings()
        self.tell(store_settings(settings))

    def _use_settings(self) -> None:
        for name in ("sound", "music", "shake", "flash", "low_detail"):
            setattr(self.window.picture.options, name, getattr(self.settings, name))

    def begin(self, slot: Slot) -> None:
        """Goes on with what a slot holds, or starts a new game in it."""
        found = slot.read()
        self.tell(found.trouble)
        if not found.off_limits:
            self.journey.begin(slot, found.save, self.settings.difficulty)
            self.pages, self._fought, self.window.pacer.paused = [], self.boss_here(), False

    def retry(self, boss: str) -> None:
        self.game.send(RetryBoss(boss))
        self.pages = []

    def show_title(self) -> None:
        if self._saved_or_asked(self._leave_for_title):
            self._leave_for_title()

    def _leave_for_title(self) -> None:
        self.pages = []
        self.open(Title(self))

    def may_close(self) -> bool:
        return self._saved_or_asked(self._close_unsaved)

    def _close_unsaved(self) -> None:
        self._leave_for_title()
        self.window.on_close()

    def _saved_or_asked(self, leave: Callable[[], None]) -> bool:
        """Saves a game that is being left. If that fails, the player decides."""
        if self.at_title or self.journey.is_sandbox or self.journey.save():
            return True
        self.pages = [page for page in self.pages if not isinstance(page, Question)]
        words = "What you did since the last save would be lost."
        self.open(Question(self, "Not saved", "Stay", Row("Quit anyway", leave, help=words)))
        return False

    # Input.

    def pause(self) -> None:
        if not self.pages and not self.window.launch.playback:
            self.open(Pause(self))

    def on_deactivate(self) -> None:
        """A designer goes to and fro between a text editor and the game, which plays on."""
        self._just_left = not self.window.overlay

    def on_activate(self) -> None:
        """A window that is opening may lose the focus and regain it at once."""
        self._just_left = False

    def _lose_pad(self) -> None:
        if self.window.hands.device == "pad" and self.is_a_players:
            self.tell("The pad was disconnected. Plug it in again, or use the keyboard.")
            self.pause()

    def _hear(self, device: Device, name: str) -> bool:
        """Whether a press was for the menus, and so is not for the game."""
        moves, window = moves_of(device, name), self.window
        if window.modal:
            return True
        if self.pages:
            if self.pages[-1].hear(device, name):
                self._steering.settle()
            elif moves:
                self._steer(moves[0])
            return True
        editing = device == "keyboard" and window.overlay and window.overlay.game_area()  # Esc and Tab are its own.
        is_bound = any(name in keys for keys in bindings_of(window.controls, device).values())
        if editing or is_bound or window.launch.playback:
            return False
        if "pause" in moves:
            self.pause()
        elif "map" in moves:
            self.open(Atlas(self))
        return bool(self.pages)

    def _steer(self, move: Move) -> None:
        if (page := self.pages[-1]).age >= page.deaf_for:
            page.steer(move)
            self.window.picture.audio.play(TICK, self.settings.sound)

    def on_mouse_motion(self, x: float, y: float, *_: float) -> None:
        self._point(x, y, click=False)

    def on_mouse_press(self, x: float, y: float, *_: int) -> None:
        self._point(x, y, click=True)

    def _point(self, x: float, y: float, click: bool) -> None:
        (left, bottom, width, _), screen = self.window.game_area, self.window.picture.screen
        x, y = ((along * screen.width / max(1, width)) for along in (x - left, y - bottom))
        for index, (west, south, east, north) in enumerate(
            self.brush.places if self.pages and not self.window.modal else ()
        ):
            if west <= x <= east and south <= y < north:
                self.pages[-1].at, self.brush.places = index, [] if click else self.brush.places
                if click:
                    self._steer("choose")

    # Each frame.

    def advance(self, seconds: float) -> None:
        seconds, journey, window = min(seconds, LONGEST_FRAME), self.journey, self.window
        self.notices = {notice: left - seconds for notice, left in self.notices.items() if left > seconds}
        self._stamp, self._saves = STAMP_TIME if journey.saves != self._saves else self._stamp - seconds, journey.saves
        if self._just_left:
            self._just_left = False
            self.pause()
        if self.pages:
            self.pages[-1].advance(seconds)
            if move := self._steering.poll(seconds):
                self._steer(move)
        elif not window.pacer.paused:
            journey.seconds += seconds
        if self.is_a_players and not self.at_title:
            journey.use_difficulty(self.settings.difficulty)
            journey.watch(by_hand=window.pilot == window.launch.advance)

    def after_tick(self, events: list[Event]) -> None:
        journey, fought, self._fought = self.journey, self._fought, self.boss_here()
        if self.game.is_behind:
            return
        journey.after_tick(events)
        if not self.is_a_players:
            return
        if any(isinstance(event, PlayerDied) for event in events):
            self.open(Death(self, fought))
        elif not journey.finished and journey.at_the_end:
            journey.finished = True
            self.show_title()
            if self.at_title:
                self.open(Credits(self, (f"Finished in {clock(journey.seconds)}",)))

    def draw(self) -> None:
        screen, self.brush.places = self.window.picture.screen, []
        if self.pages:
            self.pages[-1].draw(screen)
            screen.finish()
        elif self._stamp > 0:
            words = "Saved to the scratch slot" if self.journey.slot.name == SCRATCH else "Saved"
            self.brush.stamp(words, min(1.0, self._stamp * 3))
        self.brush.notices([(notice, min(1.0, left * 2)) for notice, left in self.notices.items()])
        screen.finish()
