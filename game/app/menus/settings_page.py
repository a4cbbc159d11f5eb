"""The settings menu."""

from collections.abc import Callable
from functools import partial

from game.app.input_state import Device
from game.app.menus.actions import MenuAction
from game.app.menus.bindings_page import BindingsPage, button_label
from game.app.menus.page import ConfirmPage, MenuPage, MenuStack
from game.app.menus.row import MenuRow
from game.app.settings_controller import SettingsController
from game.app.user_settings import MIN_SPEED, Difficulty
from game.loading.project import Project

SLIDER_STEPS = 10  # From 0 to 1.
DIFFICULTY_HELP: dict[Difficulty, str] = {
    "easy": "Bosses warn for longer and stay open for longer, and every hit is softer.",
    "normal": "The game as it is meant. You can change this at any time.",
    "hard": "Bosses warn briefly and recover quickly, and every hit is harder.",
}


class SettingsPage(MenuPage):
    title = "Settings"
    has_values = True

    def __init__(
        self,
        menus: MenuStack,
        settings: SettingsController,
        project: Project,
        make_bindings_page: Callable[[Device], BindingsPage],
    ) -> None:
        super().__init__(menus)
        self._settings = settings
        self._project = project
        self._make_bindings_page = make_bindings_page

    def rows(self) -> list[MenuRow]:
        return [
            self._difficulty_row(),
            self._slider("Game speed", "speed", "Slows the whole game, to give you more time.", MIN_SPEED),
            self._slider("Sound", "sound"),
            self._slider("Music", "music"),
            self._switch("Full screen", "full_screen"),
            self._slider("Shake", "shake", "How hard the picture shakes and a pad rumbles."),
            self._slider("Flashes", "flash", "How brightly hits and parries flash."),
            self._switch("Low detail", "low_detail", "Fewer backdrops and particles, for a slow computer."),
            self._bindings_row("Keyboard", "keyboard"),
            self._bindings_row("Pad", "pad"),
            MenuRow("Reset all", self._confirm_reset),
            MenuRow("Back", self.back),
        ]

    def _difficulty_row(self) -> MenuRow:
        current = self._settings.current.difficulty
        offered = [name for name in DIFFICULTY_HELP if name in ("normal", current, *self._project.sources.presets)]

        def adjust(steps: int) -> None:
            self._settings.change(difficulty=offered[(offered.index(current) + steps) % len(offered)])

        return MenuRow("Difficulty", partial(adjust, 1), current.capitalize(), adjust, help=DIFFICULTY_HELP[current])

    def _slider(self, label: str, name: str, help: str = "", minimum: float = 0.0) -> MenuRow:
        value = getattr(self._settings.current, name)

        def adjust(steps: int) -> None:
            stepped = (round(value * SLIDER_STEPS) + steps) / SLIDER_STEPS
            self._settings.change(**{name: max(minimum, min(1.0, stepped))})

        return MenuRow(label, partial(adjust, 1 if value < 1 else -SLIDER_STEPS), f"{value:.0%}", adjust, value, help)

    def _switch(self, label: str, name: str, help: str = "") -> MenuRow:
        is_on = getattr(self._settings.current, name)
        toggle = partial(self._settings.change, **{name: not is_on})
        return MenuRow(label, toggle, "On" if is_on else "Off", lambda steps: toggle(), help=help)

    def _bindings_row(self, label: str, device: Device) -> MenuRow:
        page = self._make_bindings_page(device)
        open_page = partial(self.menus.push, page)
        if faulty := [button_label(button) for button in page.buttons() if page.warning_for(button)]:
            help = f"Shared or unbound: {', '.join(faulty)}."
            return MenuRow(label, open_page, "Needs a look", help=help, is_warning=True)
        value = "Your own" if self._settings.current.custom_bindings(device) else "Standard"
        return MenuRow(label, open_page, value, help="See or change what each button does.")

    def _confirm_reset(self) -> None:
        confirm = MenuRow("Reset them", self._settings.reset, help="Keys and pad buttons are reset too.")
        self.menus.push(ConfirmPage(self.menus, "Reset all settings?", "Keep them", confirm))

    def hints(self) -> dict[MenuAction, str]:
        return {"left": "", "right": "Change", **super().hints()}
