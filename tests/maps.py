"""Writes small Tiled maps into a project."""

from xml.sax.saxutils import quoteattr

TYPES = {str: "string", bool: "bool", int: "int", float: "float"}
WIDTH, HEIGHT = 30, 16
WALLS = ("solid", 0, 0, WIDTH, 1), ("solid", 0, 1, 1, HEIGHT - 1), ("solid", WIDTH - 1, 1, 1, HEIGHT - 1)


def write_map(project, name, *objects, spawn=(3, 1), size=(WIDTH, HEIGHT), **properties):
    """Each object is a class, a left, a bottom, a width and a height in tiles, and perhaps a table of properties."""
    rows = []
    for number, (kind, x, y, width, height, *more) in enumerate((*objects, ("spawn", *spawn, 0, 0)), 1):
        values = dict(*more)
        box = f'x="{x * 32:g}" y="{(size[1] - y - height) * 32:g}" width="{width * 32:g}" height="{height * 32:g}"'
        rows.append(
            f'<object id="{number}" name="{values.pop("name", "")}" type="{kind}" {box}>{_properties(values)}</object>'
        )
    head = f'orientation="orthogonal" width="{size[0]}" height="{size[1]}" tilewidth="32" tileheight="32"'
    lines = (
        f'<map {head} nextobjectid="{len(rows) + 1}">{_properties(properties)}',
        '<objectgroup id="1" name="things">',
        *rows,
        "</objectgroup></map>",
    )
    (path := project / "levels" / f"{name}.tmx").write_text("\n".join(lines), "utf-8")
    return path


def _properties(values):
    texts = {name: str(value).lower() if isinstance(value, bool) else str(value) for name, value in values.items()}
    rows = (
        f'<property name="{name}" type="{TYPES[type(values[name])]}" value={quoteattr(texts[name])}/>'
        for name in values
    )
    return f"<properties>{''.join(rows)}</properties>" if values else ""
