"""The Plug-ins panel: the traceback of a crash, and each plug-in with what it declares and the state that it keeps."""

from dataclasses import dataclass

from imgui_bundle import imgui

from editor.documents.messages import message
from editor.documents.workspace import Workspace
from editor.overlay import theme
from editor.overlay.external_editor import open_in_text_editor
from editor.overlay.navigation import Navigator
from editor.overlay.panel import Panel
from editor.overlay.plugin_supervisor import PANEL_TITLE, PluginSupervisor
from editor.overlay.widgets import Widgets, wrapped_text
from game.language import N_, _
from game.loading.plugins.errors import PluginError
from game.schema.registry import Plugin, definition_name
from game.session.game import Game
from game.sim.state.base import Component

SHORT_VALUE = 90  # Characters. A longer value is folded.
MAX_STATE_LINES = 30
KIND_NAMES = {
    "component": N_("stored state"),
    "effect": N_("effect"),
    "condition": N_("condition"),
    "action": N_("action"),
    "level_object": N_("level object"),
    "player_state": N_("player state"),
    "enemy_state": N_("enemy state"),
    "settings": N_("settings"),
    "event": N_("event"),
    "gizmo": N_("gizmo"),
}


@dataclass
class PluginsPanel(Panel):
    title = PANEL_TITLE
    side = "bottom"

    game: Game
    workspace: Workspace
    supervisor: PluginSupervisor
    navigator: Navigator
    ui: Widgets

    def draw(self) -> None:
        if self.supervisor.crash:
            self._draw_crash(self.supervisor.crash)
        plugins = self.game.next_content.registry.plugins
        if not self.workspace.project.loads_plugins:
            wrapped_text(_("The project was opened with --no-plugins."))
        elif not plugins:
            wrapped_text(_("This project has no plug-in. Make one with: trisoul new plugin NAME"))
        for plugin in plugins.values():
            self._draw_plugin(plugin)

    def _draw_crash(self, crash: PluginError) -> None:
        wrapped_text(crash.problems[0].message, theme.RED)
        if crash.tick is None:
            wrapped_text(_("Plug-ins draw nothing now. Mend the code and save it."))
        else:
            wrapped_text(_("The game stopped before tick {tick}. Mend the code and save it.").format(tick=crash.tick))
        for index, frame in enumerate(reversed(crash.frames)):
            if self.ui.link(
                f"crash frame {index}",
                _("{file}:{line} in {function}").format(file=frame.file, line=frame.line, function=frame.function),
                theme.ACCENT,
            ):
                open_in_text_editor(self.workspace, frame.file, frame.line)
            imgui.set_item_tooltip(_("Open this line in your text editor."))
            imgui.indent()
            wrapped_text(frame.source, theme.AMBER)
            for name, value in sorted(frame.values.items(), key=lambda item: len(item[1]) > SHORT_VALUE):
                if len(value) <= SHORT_VALUE:
                    wrapped_text(f"{name} = {value}", theme.TEXT)
                elif imgui.tree_node(f"{name} = {value[:SHORT_VALUE].replace('#', '')}…###{index} {name}"):
                    wrapped_text(value, theme.TEXT)
                    imgui.tree_pop()
            imgui.unindent()
        imgui.separator()

    def _draw_plugin(self, plugin: Plugin) -> None:
        if self.ui.link(f"plug-in {plugin.name}", plugin.file, theme.ACCENT):
            open_in_text_editor(self.workspace, plugin.file, 1)
        imgui.indent()
        declared = [(each.definition_kind, definition_name(each)) for each in plugin.definitions]
        wrapped_text(
            ", ".join(f"{_(KIND_NAMES.get(kind, kind))} {name}" for kind, name in declared) or _("It declares nothing.")
        )
        for key in (name for kind, name in declared if kind == "settings"):
            if self.ui.button(message(N_("Tune {name}"), name=plugin.name)):
                self.navigator.show_setting(key)
        for line in self._state_lines(plugin)[:MAX_STATE_LINES]:
            wrapped_text(line, theme.TEXT)
        imgui.unindent()

    def _state_lines(self, plugin: Plugin) -> list[str]:
        state = self.game.state
        world = state.room.world
        owned = [(owner, it) for by_owner in world.components.values() for owner, it in by_owner.items()]
        owned += [(0, it) for it in (*state.progress.components.values(), *world.entities)]
        return [
            _owned_text(_describe(it), owner)
            for owner, it in owned
            if type(it).__module__ == plugin.namespace["__name__"]
        ]


def _owned_text(state: str, owner: int) -> str:
    template = _("{state} of object {id}") if owner > 0 else _("{state} of actor {id}")
    return template.format(state=state, id=abs(owner)) if owner else state


def _describe(struct: Component) -> str:
    fields = (name for name in struct.__struct_fields__ if name not in ("id", "source", "pattern", "effect"))
    values = ((name, getattr(struct, name)) for name in fields)
    shown = (f"{name}={round(value, 2) if isinstance(value, float) else value}" for name, value in values)
    return f"{type(struct).__name__}({', '.join(shown)})"


PANEL = PluginsPanel
