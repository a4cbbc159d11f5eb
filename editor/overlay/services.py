"""Gives each panel, gizmo and helper the objects that it declares, and no others."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T")


class Services:
    """Supplies arguments by their annotated types. Only the `Editor` holds this.

    A type that is shared, such as the `Workspace`, gives the one shared object. Any other type, such as a
    `SettingsForm`, is built anew for whoever declares it.
    """

    def __init__(self, *shared: object) -> None:
        self._shared = list(shared)

    def share(self, service: T) -> T:
        self._shared.append(service)
        return service

    def build_shared(self, cls: type[T]) -> T:
        return self.share(self.build(cls))

    def build(self, cls: type[T]) -> T:
        return self.bind(cls)()

    def bind(self, function: Callable[..., T]) -> Callable[[], T]:
        """The function with all of its arguments supplied."""
        parameters = inspect.signature(function, eval_str=True).parameters
        return partial(function, **{name: self._supply(parameter.annotation) for name, parameter in parameters.items()})

    def _supply(self, cls: type) -> Any:
        for service in self._shared:
            if isinstance(service, cls):
                return service
        return self.build(cls)
