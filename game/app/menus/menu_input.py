"""Turns keys, pad buttons, the stick and the mouse into actions on the top menu page."""

import math
from collections.abc import Callable

from game.app.input_state import Device, InputState
from game.app.menus.actions import MenuAction, actions_of
from game.app.menus.page import MenuStack
from game.app.menus.renderer import MenuRenderer
from game.schema.names import DIRECTIONS

# The stick tilts that start and end a direction. They differ so that a stick that trembles at one of them acts once.
STICK_PRESS, STICK_RELEASE = 0.6, 0.35
REPEAT_DELAY, REPEAT_INTERVAL = 0.4, 0.11  # Seconds.


class MenuInput:
    def __init__(
        self, menus: MenuStack, input_state: InputState, renderer: MenuRenderer, play_sound: Callable[[], None]
    ) -> None:
        self._menus = menus
        self._renderer = renderer
        self._play_sound = play_sound
        self._repeater = DirectionRepeater(input_state)
        menus.on_page_change = self._repeater.ignore_held

    def handle_press(self, device: Device, name: str) -> bool:
        """Returns False if no menu is open."""
        if not (page := self._menus.top):
            return False
        if page.capture_press(device, name):
            self._repeater.ignore_held()
        elif actions := actions_of(device, name):
            self._send(actions[0])
        return True

    def update(self, seconds: float) -> None:
        if action := self._repeater.poll(seconds):
            self._send(action)

    def hover(self, x: float, y: float) -> bool:
        """Selects the row at a point in screen units, and returns whether there is one."""
        for index, (left, bottom, right, top) in enumerate(self._renderer.row_rects):
            if self._menus.top and left <= x <= right and bottom <= y < top:
                self._menus.top.selected = index
                return True
        return False

    def click(self, x: float, y: float) -> None:
        if self.hover(x, y):
            self._renderer.row_rects = []  # The click may change the page, so they are stale until it is drawn.
            self._send("confirm")

    def _send(self, action: MenuAction) -> None:
        if (page := self._menus.top) and page.seconds_open >= page.input_delay:
            page.handle_action(action)
            self._play_sound()


class DirectionRepeater:
    """Gives the actions that no press gives: a push of the stick, and the repeats of a held direction."""

    def __init__(self, input_state: InputState) -> None:
        self._input_state = input_state
        self._direction: MenuAction | None = None
        self._seconds_to_repeat = 0.0

    def poll(self, seconds: float) -> MenuAction | None:
        from_button = self._button_direction()
        direction = from_button or self._stick_direction()
        if direction != self._direction:
            self._direction = direction
            self._seconds_to_repeat = REPEAT_DELAY
            return None if from_button else direction
        self._seconds_to_repeat -= seconds
        if self._seconds_to_repeat > 0:
            return None
        self._seconds_to_repeat = REPEAT_INTERVAL
        return direction

    def ignore_held(self) -> None:
        """A direction that is already held when a page opens, such as a run to the right, must not act in the page."""
        self._direction = self._button_direction() or self._stick_direction()
        self._seconds_to_repeat = math.inf

    def _button_direction(self) -> MenuAction | None:
        actions = (action for device, name in reversed(self._input_state.down) for action in actions_of(device, name))
        return next((action for action in actions if action in DIRECTIONS), None)

    def _stick_direction(self) -> MenuAction | None:
        x, y = self._input_state.stick
        tilts: dict[MenuAction, float] = {"left": -x, "right": x, "up": y, "down": -y}
        if self._direction and tilts[self._direction] > STICK_RELEASE:
            return self._direction
        return max(tilts, key=tilts.__getitem__) if max(tilts.values()) > STICK_PRESS else None
