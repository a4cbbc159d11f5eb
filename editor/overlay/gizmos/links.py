"""The gizmo that draws what acts on what in a level: flags, the targets of actions, and encounters' waves."""

from collections.abc import Iterator
from functools import lru_cache

from editor.documents.messages import message
from editor.documents.workspace import Workspace
from editor.overlay.gizmo import EditorGizmo
from editor.overlay.painter import BLUE, GREEN, GREY, RED, LevelPainter
from game.language import N_
from game.schema import content_keys as keys
from game.schema.content import Content
from game.schema.flag_usages import flag_usages
from game.schema.level import LevelObject
from game.schema.usages import ACTION, Usage
from game.session.game import Game
from game.sim.objects.encounter import enemies_of

Link = tuple[LevelObject, LevelObject, str, str]  # From, to, the label, and the kind.


@lru_cache(maxsize=2)
def links_in(content: Content, name: str) -> list[Link]:
    level, key = content.levels[name], keys.level(name)

    def objects(usages: list[Usage]) -> Iterator[LevelObject]:
        return (level.by_id[int(it.key.removeprefix(f"{key}.").partition(".")[0])] for it in usages if it.file == key)

    links: list[Link] = []
    for flag, usages in flag_usages(content).items():
        links += [
            (writer, reader, flag, "flag") for writer in objects(usages.writers) for reader in objects(usages.readers)
        ]
    for usage in (usage for usage in content.usages if usage.file == key and usage.kind == ACTION):
        targets = [obj for target in (usage.value.target, usage.value.at) if target for obj in level.all_named(target)]
        links += [(source, target, usage.value.action, "action") for source in objects([usage]) for target in targets]
    for encounter in level.all("encounter"):
        links += [
            (encounter, enemy, message(N_("wave {wave}"), wave=enemy.props.wave), "wave")
            for enemy in enemies_of(encounter, level)
        ]
    return links


def _draw_links(painter: LevelPainter, game: Game, workspace: Workspace) -> None:
    """A flag's link is green while the flag is on."""
    name = game.state.room.world.level
    for source, target, label, kind in links_in(workspace.content, name) if name in workspace.content.levels else ():
        colour = {"action": BLUE, "wave": RED}.get(kind) or (GREEN if game.context().flag(label) else GREY)
        start, end = ((obj.x, obj.y + obj.height / 2) for obj in (source, target))
        painter.line(start, end, colour)
        painter.circle(end, 0.15, colour)
        painter.label(((start[0] + end[0]) / 2, (start[1] + end[1]) / 2), label, colour)


GIZMOS = [EditorGizmo(N_("Links"), _draw_links)]
