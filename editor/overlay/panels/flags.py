"""The Flags panel: every flag, to see and to set, with what reads and writes it."""

from dataclasses import dataclass

from imgui_bundle import imgui

from editor.documents.messages import verbatim
from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.navigation import Navigator
from editor.overlay.panel import Panel
from editor.overlay.widgets import Widgets, contains_words, wrapped_text
from game.language import N_, _
from game.schema.flag_usages import FlagUsages, flag_usages
from game.schema.usages import Usage
from game.session.game import Game
from game.sim.commands import SetFlag


@dataclass
class FlagsPanel(Panel):
    title = N_("Flags")
    side = "left"

    game: Game
    workspace: Workspace
    navigator: Navigator
    ui: Widgets

    def __post_init__(self) -> None:
        self._filter = ""
        self._flags: tuple[int, dict[str, FlagUsages]] = -1, {}  # With the workspace's revision.

    def draw(self) -> None:
        if self._flags[0] != self.workspace.revision:
            self._flags = self.workspace.revision, flag_usages(self.workspace.edited_content)
        tick = self.game.context()
        flags = dict.fromkeys(tick.flags, FlagUsages()) | self._flags[1]
        if not flags:
            wrapped_text(_("There are no flags yet. A switch sets one, and a gate reads it."))
            return
        self._filter = self.ui.text_box(N_("Find a flag"), self._filter)
        for name in (name for name in sorted(flags) if contains_words(name, self._filter)):
            if self.ui.checkbox(verbatim(name), tick.flag(name), f"flag {name}"):
                self.game.send(SetFlag(name, not tick.flag(name)))
            imgui.same_line()
            self._draw_scope(name)
            imgui.indent()
            for some, none, usages in (
                (_("set by {user}"), _("set by nothing"), flags[name].writers),
                (_("read by {user}"), _("read by nothing"), flags[name].readers),
            ):
                for usage in usages:
                    if self.ui.link(f"flag {name} {usage.key}", some.format(user=self._describe(usage)), theme.DIM):
                        self.navigator.show_setting(usage.key)
                if not usages:
                    wrapped_text(none, theme.AMBER)
            imgui.unindent()

    def _draw_scope(self, name: str) -> None:
        workspace = self.workspace
        declared = workspace.files.get("flags", {})
        if self.ui.toggle(N_("saved"), name in declared, scope=name):
            changed = (
                {key: it for key, it in declared.items() if key != name} if name in declared else declared | {name: {}}
            )
            workspace.commit({**workspace.files, "flags": changed})
        imgui.set_item_tooltip(_("A saved flag is the same in every room. Any other is off again in the next room."))

    def _describe(self, usage: Usage) -> str:
        level = self.workspace.edited_content.levels.get(name := usage.file.removeprefix("levels."))
        if level is None or name == usage.file:
            return usage.key
        obj = level.by_id[int(usage.key.removeprefix(f"{usage.file}.").partition(".")[0])]
        return _("{kind} {name} in {level}").format(kind=obj.props.type, name=obj.place_name, level=name)


PANEL = FlagsPanel
