"""What the editor's palette can add to a map, and the size and the properties that each starts with."""

from editor.documents.defaults import default_value, unique_name
from editor.documents.diff import ParsedFiles
from editor.documents.maps import edits
from editor.documents.workspace import Workspace
from game.loading.tiled.classes import MATERIALS
from game.schema.content import Content, Document
from game.schema.flag_usages import FLAG, flag_usages
from game.schema.level import Point
from game.schema.settings import fields_of, type_of

SLOPE = "slope"
SIZES: dict[str, Point] = {
    **dict.fromkeys(("solid", "water", "secret"), (3, 2)),
    **dict.fromkeys(("one_way", "platform", "crumbling", "hazard", "trap"), (3, 0.5)),
    **dict.fromkeys(("gate", "breakable", "door"), (1, 3)),
    **dict.fromkeys(("trigger", "encounter", "cutscene", "sign"), (3, 3)),
    **dict.fromkeys(("switch", "pickup", "save_point", "npc", "marker"), (1, 1.5)),
    **dict.fromkeys(("scenery", "light"), (6, 6)),
    "bounce_pad": (2, 0.25),
}
PLAIN_SCENERY = "things/sign"  # Every project has it.
DEFAULT_AREA = (2, 2)  # Of a plug-in's class that needs one.


def palette(content: Content) -> list[str]:
    return [*MATERIALS, SLOPE, *sorted(content.registry.classes["level_object"])]


def with_new_object(workspace: Workspace, key: str, kind: str, at: Point) -> tuple[ParsedFiles, str]:
    """The files with an object added, whose bottom middle is at a place, and the object's id."""
    content, editable, files = workspace.edited_content, workspace.maps[key], dict(workspace.files)
    if kind == SLOPE:
        files[key], name = edits.added(editable, files[key], "solid", at, path=("polygon", [(0, 0), (3, 0), (3, 2)]))
        return files, name
    definition = content.registry.classes["level_object"].get(kind)
    properties = _required_properties(definition, content, key) if definition else {}
    if kind == "npc":  # A new person gets words of their own.
        person = properties["dialogue"] = unique_name("person", content.dialogues)
        files[f"dialogue.{person}"] = {"speaker": "Someone", "nodes": [{"id": "greeting", "lines": ["Hello."]}]}
    if kind == "scenery":
        dressing = (f"dressing/{each.id}" for mood in content.tables["moods"].values() for each in mood.dressing)
        properties["sprite"] = next(dressing, PLAIN_SCENERY)
    width, height = SIZES.get(kind, DEFAULT_AREA if definition and definition.needs_area else (0, 0))
    corner = at[0] - width / 2, at[1] + height
    files[key], name = edits.added(editable, files[key], kind, corner, (width, height), **properties)
    if kind in ("door", "marker"):
        files[key][name]["name"] = unique_name(kind, [table.get("name") for table in files[key].values()])
    return files, name


def _required_properties(definition: type, content: Content, key: str) -> Document:
    """A switch sets a flag that the level reads and lacks, or a new one. A gate opens on the level's latest flag."""
    properties: Document = default_value(type_of(definition, content.registry), content, key)
    flags = flag_usages(content)
    written = [name for name, flag in flags.items() if any(usage.file == key for usage in flag.writers)]
    wanted = [name for name, flag in flags.items() if not flag.writers and any(it.file == key for it in flag.readers)]
    for name, (value_type, _) in fields_of(definition, content.registry).items():
        if name in properties and value_type.reference == FLAG:
            properties[name] = next(iter(wanted), unique_name("lever", flags))
        elif name in properties and value_type.syntax:
            properties[name] = next(reversed(written), unique_name("lever", flags))
    return properties
