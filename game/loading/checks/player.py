"""Checks that the player has every state, attack and clip that the simulation needs."""

from collections.abc import Iterator
from typing import get_args

from game.loading.plugins.declarations import problem_at
from game.loading.problems import Problem
from game.schema.content import Content
from game.schema.file_types import file_of
from game.schema.first_release import AttackName, FixedForm
from game.schema.names import BUILT_IN_BUTTONS
from game.schema.player import OPTIONAL_STATES

BODY_CLIPS = "idle", "run", "jump_rise", "jump_fall", "land", "hurt", "death", "interact"

USES_NUMBERS_OF: tuple[str, ...] = ()


def check(content: Content) -> Iterator[Problem]:
    for state in content.registry.player_states:
        if state not in content.states:
            yield Problem(f"The state {state} is missing. Add it with a priority.", "player.states")
    if not content.documents.keys() & {"player.forms", "player.hero"}:
        message = "This file is missing. Restore it, or for a game with no forms add content/player/hero.toml."
        yield Problem(message, "player.forms", file_of("player.forms"))
    yield from _optional_state_problems(content)
    yield from _added_button_problems(content)
    yield from missing_clips(content, "player", BODY_CLIPS, "player.movement")
    for name, form in content.folder("forms", object).items():
        for attack in get_args(AttackName):
            if isinstance(form, FixedForm) and attack not in form.weapon.attacks:
                yield Problem(f"The weapon has no {attack}. Add it.", f"forms.{name}.weapon.attacks.{attack}")


def _optional_state_problems(content: Content) -> Iterator[Problem]:
    for name, needs in OPTIONAL_STATES.items():
        if name in content.lacking_states:
            if user := next((each for each in content.moves.values() if each.move.category == name), None):
                yield Problem(f"The state {name} is missing. Add it with a priority, for {user.key}.", "player.states")
            continue
        for file, _, table in (key.rpartition(".") for key in needs.settings):
            if file in content.tables and table not in content.documents[file]:
                remedy = f"`trisoul get {file}.{table}` lists its settings."
                yield Problem(f"The state {name} needs [{table}]. Add it. {remedy}", f"{file}.{table}")
        if "player" in content.clips:
            yield from missing_clips(content, "player", needs.clips, "player.movement")


def _added_button_problems(content: Content) -> Iterator[Problem]:
    for state in content.registry.added_player_states.values():
        plugin, bindings = content.registry.plugin_of(type(state)), content.controls.keyboard
        for button in (button for button in state.buttons if button not in BUILT_IN_BUTTONS):
            others = [other for other, keys in bindings.items() if other != button and {*keys} & {*bindings[button]}]
            if plugin and (others or not bindings[button]):
                fault = f"shares a key with {others[0]}" if others else "has no key"
                message = f"The button {button} {fault}. Set `keys`, or bind it in content/controls.toml."
                yield problem_at(plugin, type(state), message, "warning")


def missing_clips(content: Content, rig: str, needed: tuple[str, ...], user: str) -> Iterator[Problem]:
    """Reports the needed clips that a rig lacks. `user` is the key to report if the rig has no clips at all."""
    if rig in content.clips:
        for name in needed:
            if name not in content.clips[rig].clips:
                yield Problem(f"The clip {name} is missing. Add [clips.{name}].", f"clips.{rig}")
    elif rig == "player" and "clips.player" not in content.documents:
        yield Problem("content/clips/player.toml is missing. Restore it.", user)
