"""The parts of Tiled's files that the game uses. XML is first put into the shape of Tiled's JSON."""

import json
import re
from typing import Annotated, Any, Literal, TypeVar
from xml.etree import ElementTree

import msgspec
from msgspec import Meta, Struct

from game.loading.files import refuse_merge_conflict
from game.loading.problems import BadInput, Problem

LDTK = "LDtk"
LDTK_ADVICE = "Turn on the export to Tiled in LDtk's project settings, and use the .tmx files."
T = TypeVar("T")
Raw = dict[str, Any]
Pixels = Annotated[float, Meta(ge=-1e8, le=1e8)]
Integer = Annotated[int, Meta(ge=-(10**8), le=10**8)]
Count = Annotated[int, Meta(ge=0, lt=2**32)]
Length = Annotated[int, Meta(ge=1, le=10**8)]
UnitFloat = Annotated[float, Meta(ge=0, le=1)]
Colour = Annotated[str, Meta(pattern=r"^(#?([0-9a-fA-F]{2}){3,4})?$")]


class TiledElement(Struct, kw_only=True):
    """The fields that Tiled's elements share. Tiled has saved the class both as `type` and as `class`."""

    name: str = ""
    type: str = ""
    class_: str = msgspec.field(name="class", default="")
    properties: list["TiledProperty"] = []


class TiledProperty(Struct):
    name: str
    value: Any = None
    propertytype: str = ""


class TiledPoint(Struct):
    x: Pixels = 0.0
    y: Pixels = 0.0


class TiledObject(TiledElement):
    id: int = 0
    x: Pixels = 0.0
    y: Pixels = 0.0
    width: Pixels = 0.0
    height: Pixels = 0.0
    rotation: Pixels = 0.0
    opacity: UnitFloat = 1.0
    visible: bool = True
    gid: Count = 0
    ellipse: bool = False
    capsule: bool = False
    point: bool = False
    polygon: list[TiledPoint] = []
    polyline: list[TiledPoint] = []
    text: Raw | None = None


class TiledChunk(Struct):
    x: Integer = 0
    y: Integer = 0
    width: Count = 0
    height: Count = 0
    data: str | list[Count] = ""


class TiledLayer(TiledElement):
    """A tile, object, image or group layer. `type` says which."""

    id: int = 0
    visible: bool = True
    opacity: UnitFloat = 1.0
    tintcolor: Colour = ""
    mode: str = "normal"
    offsetx: Pixels = 0.0
    offsety: Pixels = 0.0
    parallaxx: Pixels = 1.0
    parallaxy: Pixels = 1.0
    width: Count = 0
    height: Count = 0
    encoding: Literal["csv", "base64"] = "csv"
    compression: Literal["", "zlib", "gzip", "zstd"] = ""
    data: str | list[Count] = ""
    chunks: list[TiledChunk] = []
    draworder: str = "topdown"
    objects: list[Raw] = []  # Raw, because an object's missing fields come from its template.
    image: str = ""
    transparentcolor: Colour = ""
    repeatx: bool = False
    repeaty: bool = False
    layers: list[Raw] = []  # Raw, so that an error in one can name that layer.


class TiledFrame(Struct):
    tileid: Count
    duration: Count = 100  # Milliseconds.


class TiledTile(TiledElement):
    id: Count = 0
    image: str = ""
    x: Count = 0
    y: Count = 0
    width: Count = 0
    height: Count = 0
    objectgroup: TiledLayer | None = None
    animation: list[TiledFrame] = []


class TiledTileset(TiledElement):
    tilewidth: Count = 0
    tileheight: Count = 0
    margin: Count = 0
    spacing: Count = 0
    image: str = ""
    transparentcolor: Colour = ""
    tileoffset: TiledPoint = msgspec.field(default_factory=TiledPoint)
    objectalignment: str = "unspecified"
    tilerendersize: str = "tile"
    fillmode: str = "stretch"
    tiles: list[TiledTile] = []


class TiledTilesetLink(Struct):
    firstgid: Length
    source: str = ""


class TiledTemplate(Struct):
    object: Raw
    tileset: Raw | None = None


class TiledMap(TiledElement, kw_only=True):
    width: Count
    height: Count
    tilewidth: Length
    tileheight: Length
    orientation: str = "orthogonal"
    renderorder: str = "right-down"
    infinite: bool = False
    nextobjectid: Count = 0
    backgroundcolor: Colour = ""
    parallaxoriginx: Pixels = 0.0
    parallaxoriginy: Pixels = 0.0
    tilesets: list[Raw] = []
    layers: list[Raw] = []


def parse(data: bytes, xml: bool) -> Raw:
    """A file in the shape of Tiled's JSON. Its `type` says whether it is a map, a tileset or a template."""
    if is_ldtk(data):
        return {"type": LDTK}
    try:
        if xml:
            root = ElementTree.fromstring(data)
            return _from_xml(root) | {"type": root.tag}
        found = json.loads(data)
        return found if isinstance(found, dict) else {}
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError) as error:
        refuse_merge_conflict(data.decode(errors="replace"))
        line = error.position[0] if isinstance(error, ElementTree.ParseError) else getattr(error, "lineno", None)
        message = f"This is not whole {'XML' if xml else 'JSON'}: {error}. Save it again from Tiled."
        raise BadInput([Problem(message, line=line)]) from None


def is_ldtk(data: bytes) -> bool:
    """Whether a file starts with the header of an LDtk project or level."""
    return bool(re.search(rb'"app":\s*"LDtk"', data[:1000]))


def convert_raw(raw: Any, kind: type[T]) -> T:
    try:
        return msgspec.convert(raw, kind, strict=False)  # XML's numbers are text.
    except (msgspec.ValidationError, UnicodeError) as error:
        raise BadInput(f"{str(error).replace('$.', '')}. Save it again from Tiled.") from None


def rgba(colour: str) -> tuple[float, ...]:
    """Tiled's #AARRGGBB or #RRGGBB, from 0 to 1. No colour is white."""
    alpha, *rest = bytes.fromhex(colour.removeprefix("#").rjust(8, "f"))
    return tuple(part / 255 for part in (*rest, alpha))


_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
_LISTS = {("map", "tileset"): "tilesets", ("tileset", "tile"): "tiles", ("objectgroup", "object"): "objects"}


def _from_xml(element: ElementTree.Element) -> Raw:
    found: Raw = dict(element.attrib)
    for child in element:
        tag = child.tag
        if tag in _LAYERS and element.tag != "tile":
            found.setdefault("layers", []).append(_from_xml(child) | {"type": _LAYERS[tag]})
        elif plural := _LISTS.get((element.tag, tag)):
            found.setdefault(plural, []).append(_from_xml(child))
        elif tag == "properties":
            found[tag] = [each.attrib | {"value": _value(each)} for each in child]
        elif tag == "data":
            chunks = [chunk.attrib | {"data": _cells(chunk)} for chunk in child.iterfind("chunk")]
            found |= child.attrib | {"data": _cells(child), "chunks": chunks}
        elif tag == "image":
            if child.find("data") is not None:
                raise BadInput("It has an image embedded in it. Save the image as a file of its own.")
            found |= {"image": child.get("source", ""), "transparentcolor": child.get("trans", "")}
        elif tag in ("polygon", "polyline"):
            found[tag] = [dict(zip("xy", pair.split(","), strict=False)) for pair in child.get("points", "").split()]
        elif tag == "text":
            found[tag] = child.attrib | {"text": child.text or ""}
        elif tag == "animation":
            found[tag] = [frame.attrib for frame in child]
        else:
            found[tag] = tag in ("ellipse", "capsule", "point") or _from_xml(child)
    return found


def _cells(element: ElementTree.Element) -> str | list[str]:
    return [tile.get("gid", "0") for tile in element.iterfind("tile")] or element.text or ""


def _value(element: ElementTree.Element) -> Any:
    kind = element.get("type")
    text = element.get("value", element.text or "")
    if kind == "class":
        return {member.get("name"): _value(member) for member in element.iterfind("properties/property")}
    return convert_raw(text, bool) if kind == "bool" else _number(text) if kind in ("int", "float", "object") else text


def _number(text: str) -> float | str:
    """Parses a number. Other text is returned unchanged, and validation rejects it later."""
    try:
        number = float(text)
    except ValueError:
        return text
    return int(number) if number.is_integer() else number
