"""The settings menu."""

from collections.abc import Callable
from functools import partial

from game.app.input_state import Device
from game.app.menus.actions import MenuAction
from game.app.menus.bindings_page import BindingsPage
from game.app.menus.labels import language_name, listed
from game.app.menus.page import ConfirmPage, MenuPage, MenuStack
from game.app.menus.row import MenuRow
from game.app.settings_controller import SettingsController
from game.app.user_settings import MIN_SPEED, Difficulty
from game.language import N_, _
from game.loading.project import Project

SLIDER_STEPS = 10  # From 0 to 1.
DIFFICULTY_LABELS: dict[Difficulty, str] = {"easy": N_("Easy"), "normal": N_("Normal"), "hard": N_("Hard")}
DIFFICULTY_HELP: dict[Difficulty, str] = {
    "easy": N_("Bosses warn for longer and stay open for longer, and every hit is softer."),
    "normal": N_("The game as it is meant. You can change this at any time."),
    "hard": N_("Bosses warn briefly and recover quickly, and every hit is harder."),
}


class SettingsPage(MenuPage):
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

    def title(self) -> str:
        return _("Settings")

    def rows(self) -> list[MenuRow]:
        return [
            self._language_row(),
            self._difficulty_row(),
            self._slider(_("Game speed"), "speed", _("Slows the whole game, to give you more time."), MIN_SPEED),
            self._slider(_("Sound"), "sound"),
            self._slider(_("Music"), "music"),
            self._switch(_("Full screen"), "full_screen"),
            self._slider(_("Shake"), "shake", _("How hard the picture shakes and a pad rumbles.")),
            self._slider(_("Flashes"), "flash", _("How brightly hits and parries flash.")),
            self._switch(_("Low detail"), "low_detail", _("Fewer backdrops and particles, for a slow computer.")),
            self._bindings_row(_("Keyboard"), "keyboard"),
            self._bindings_row(_("Pad"), "pad"),
            MenuRow(_("Reset all"), self._confirm_reset),
            MenuRow(_("Back"), self.back),
        ]

    def _language_row(self) -> MenuRow:
        current = self._settings.language
        offered = ["", *self._settings.languages]

        def adjust(steps: int) -> None:
            self._settings.choose_language(offered[(offered.index(current) + steps) % len(offered)])

        value = language_name() if current else _("As the system ({language})").format(language=language_name())
        return MenuRow(_("Language"), partial(adjust, 1), value, adjust)

    def _difficulty_row(self) -> MenuRow:
        current = self._settings.current.difficulty
        offered = [name for name in DIFFICULTY_HELP if name in ("normal", current, *self._project.sources.presets)]

        def adjust(steps: int) -> None:
            self._settings.change(difficulty=offered[(offered.index(current) + steps) % len(offered)])

        value, help = _(DIFFICULTY_LABELS[current]), _(DIFFICULTY_HELP[current])
        return MenuRow(_("Difficulty"), partial(adjust, 1), value, adjust, help=help)

    def _slider(self, label: str, name: str, help: str = "", minimum: float = 0.0) -> MenuRow:
        value = getattr(self._settings.current, name)

        def adjust(steps: int) -> None:
            stepped = (round(value * SLIDER_STEPS) + steps) / SLIDER_STEPS
            self._settings.change(**{name: max(minimum, min(1.0, stepped))})

        return MenuRow(label, partial(adjust, 1 if value < 1 else -SLIDER_STEPS), f"{value:.0%}", adjust, value, help)

    def _switch(self, label: str, name: str, help: str = "") -> MenuRow:
        is_on = getattr(self._settings.current, name)
        toggle = partial(self._settings.change, **{name: not is_on})
        return MenuRow(label, toggle, _("On") if is_on else _("Off"), lambda steps: toggle(), help=help)

    def _bindings_row(self, label: str, device: Device) -> MenuRow:
        page = self._make_bindings_page(device)
        open_page = partial(self.menus.push, page)
        if faulty := [page.label_of(button) for button in page.buttons() if page.warning_for(button)]:
            help = _("Shared or unbound: {buttons}.").format(buttons=listed(faulty))
            return MenuRow(label, open_page, _("Needs a look"), help=help, is_warning=True)
        value = _("Your own") if self._settings.current.custom_bindings(device) else _("Standard")
        return MenuRow(label, open_page, value, help=_("See or change what each button does."))

    def _confirm_reset(self) -> None:
        confirm = MenuRow(_("Reset them"), self._settings.reset, help=_("Keys and pad buttons are reset too."))
        self.menus.push(ConfirmPage(self.menus, _("Reset all settings?"), _("Keep them"), confirm))

    def hints(self) -> dict[MenuAction, str]:
        return {"left": "", "right": _("Change"), **super().hints()}
