"""Pickles content and jobs for another process. A plug-in goes as its text, and is run again there."""

import io
import pickle
from functools import reduce
from typing import Any

from game.loading.plugins.loader import run_plugin
from game.schema.registry import Plugin, Registry


def pickle_with_plugins(value: object, registry: Registry | None = None) -> bytes:
    """With no registry, the only classes of a plug-in that it can hold are definitions, such as level objects."""

    class PluginPickler(pickle.Pickler):
        def reducer_override(self, obj: Any) -> Any:
            if isinstance(obj, Registry):
                return Registry, (obj.built_in, list(obj.plugins.values()), obj.button_bits)
            if isinstance(obj, Plugin):
                return run_plugin, (obj.name, obj.file, obj.text)
            if isinstance(obj, type) and (
                plugin := registry.plugin_of(obj) if registry else vars(obj).get("__plugin__")
            ):
                return _class_in, (plugin, obj.__qualname__)
            return NotImplemented

    data = io.BytesIO()
    PluginPickler(data).dump(value)
    return data.getvalue()


def _class_in(plugin: Plugin, name: str) -> Any:
    outer, *inner = name.split(".")
    return reduce(getattr, inner, plugin.namespace[outer])
