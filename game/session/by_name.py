"""Converts plain data to the state's structs by field name, whatever fields they have gained or lost since."""

from typing import Any

from msgspec import inspect as types

from game.loading.problems import BadInput

MAX_FLOAT = 1e9
_SCALAR_TYPES: dict[type, type] = {types.IntType: int, types.StrType: str, types.BoolType: bool, types.FloatType: float}


def matches_type(kind: types.Type, value: Any) -> bool:
    if isinstance(kind, types.UnionType):
        return any(matches_type(member, value) for member in kind.types)
    if isinstance(kind, types.LiteralType):
        return value in kind.values
    if isinstance(kind, types.StructType | types.DictType):
        tag = getattr(kind, "tag", None)
        return isinstance(value, dict) and (tag is None or value.get("type") == tag)
    if isinstance(kind, types.CollectionType | types.TupleType):
        return isinstance(value, list)
    if isinstance(kind, types.FloatType):
        return type(value) in (int, float)
    return type(value) is _SCALAR_TYPES.get(type(kind), type(None))


def coerce(kind: types.Type, value: Any) -> Any:
    """Converts a value to a type. A value that does not match becomes the type's empty value."""
    matches = matches_type(kind, value)
    if isinstance(kind, types.UnionType):
        return coerce(max(kind.types, key=lambda each: (matches_type(each, value), matches_type(each, None))), value)
    if isinstance(kind, types.LiteralType):
        return kind.values[kind.values.index(value) if matches else 0]
    if isinstance(kind, types.StructType):
        given = value if matches else {}
        known = [
            f
            for f in kind.fields
            if f.required or (f.encode_name in given and matches_type(f.type, given[f.encode_name]))
        ]
        return kind.cls(**{field.name: coerce(field.type, given.get(field.encode_name)) for field in known})
    if isinstance(kind, types.DictType):
        pairs = value.items() if matches else ()
        if isinstance(kind.key_type, types.IntType):  # JSON stores integer keys as text.
            pairs = [
                (int(key) if isinstance(key, str) and key.removeprefix("-").isdecimal() else key, item)
                for key, item in pairs
            ]
        known_pairs = ((key, item) for key, item in pairs if not _is_unknown_struct(kind.value_type, item))
        return {key: coerce(kind.value_type, item) for key, item in known_pairs if matches_type(kind.key_type, key)}
    if isinstance(kind, types.TupleType):
        items = dict(enumerate(value if matches else ()))
        return tuple(coerce(member, items.get(index)) for index, member in enumerate(kind.item_types))
    if isinstance(kind, types.CollectionType):
        known_items = (item for item in (value if matches else ()) if not _is_unknown_struct(kind.item_type, item))
        entries = [coerce(kind.item_type, item) for item in known_items]
        return entries if isinstance(kind, types.ListType) else tuple(entries)
    if isinstance(kind, types.FloatType) and matches and not abs(value) <= MAX_FLOAT:
        raise BadInput(f"It holds the number {value}, and the limit is {MAX_FLOAT:,.0f}.")
    scalar = _SCALAR_TYPES.get(type(kind))
    return scalar and (scalar(value) if matches else scalar())


def _is_unknown_struct(kind: types.Type, value: Any) -> bool:
    """Whether a value is tagged as a struct that its place cannot hold, such as a missing plug-in's."""
    return isinstance(value, dict) and isinstance(value.get("type"), str) and not matches_type(kind, value)
