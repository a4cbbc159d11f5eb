"""Saves a map's edited objects. What was written is read again and compared before it replaces the file."""

from pathlib import Path
from typing import Any
from xml.parsers.expat import ExpatError

from editor.documents.diff import same_value
from editor.documents.maps import objects
from editor.documents.maps.json_writer import updated_json
from editor.documents.maps.xml_writer import updated_xml
from editor.documents.messages import message
from game.language import N_
from game.loading.files import write_atomically
from game.loading.problems import BadInput, Problem
from game.loading.tiled.formats import Raw, parse
from game.loading.tiled.map_files import JSON_SUFFIXES
from game.schema.content import Document

UNWRITTEN = (objects.LAYER, objects.PROPERTY_TYPES)


def save_map(path: Path, shown_as: str, edited: Document) -> None:
    try:
        data = path.read_bytes()
        if (updated := updated_map(data, path.suffix.lower() not in JSON_SUFFIXES, edited)) != data:
            write_atomically(path, updated)
    except OSError as error:
        raise BadInput(
            [Problem(message(N_("It could not be saved. {reason}."), reason=error.strerror), file=shown_as)]
        ) from None
    except (ValueError, LookupError, ExpatError) as error:
        raise BadInput(
            [Problem(message(N_("It could not be saved, and is left as it was: {error}"), error=error), file=shown_as)]
        ) from None


def updated_map(data: bytes, is_xml: bool, edited: Document) -> bytes:
    before = parse(data, is_xml)
    updated = (updated_xml if is_xml else updated_json)(data, objects.document_of(before), edited)
    after = parse(updated, is_xml)
    written = objects.document_of(after)
    is_as_meant = written.keys() == edited.keys() and all(_holds(written[name], edited[name]) for name in edited)
    if not is_as_meant or _without_objects(before) != _without_objects(after):
        raise ValueError("the result would not be what was edited. Make this change in Tiled.")
    return updated


def _holds(written: Document, meant: Document) -> bool:
    """A new object may gain what Tiled writes for every object, and loses what is empty."""
    wanted = {key: value for key, value in meant.items() if key not in UNWRITTEN and value != ""}
    return all(same_value(written.get(key), value) for key, value in wanted.items())


def _without_objects(raw: Raw) -> dict[str, Any]:
    rest = {key: value for key, value in raw.items() if key not in ("objects", "nextobjectid")}
    return rest | {"layers": [_without_objects(layer) for layer in raw.get("layers", ())]}
