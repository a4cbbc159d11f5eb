"""A project's registry: every effect, state, trigger and class of level object that its content may name."""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from dataclasses import dataclass
from functools import reduce, wraps
from operator import or_
from typing import Annotated, Any, ClassVar, Literal, ParamSpec, TypeVar, cast, get_args

from pydantic import Discriminator, GetCoreSchemaHandler, TypeAdapter

P = ParamSpec("P")
T = TypeVar("T")
DefinitionKind = Literal["effect", "player_state", "enemy_state", "enemy_trigger", "boss_condition", "level_object"]


class Definition:
    """One thing that content can name: its settings, its saved state and its behaviour, in one class.

    `game/sim/definitions.py` has the base class of each kind.
    """

    __slots__ = ()
    definition_kind: ClassVar[DefinitionKind]
    saved_state: ClassVar[tuple[type, ...]] = ()  # The structs that it keeps in the room.


def definition_name(definition: type) -> str:
    """What content calls a definition: the `type` of one with settings, or else its `name`. A base class has ""."""
    tag = vars(definition).get("__annotations__", {}).get("type")
    name: str = get_args(tag)[0] if tag else vars(definition).get("name", "")
    return name


class Registry:
    """A project's definitions. Validators, the snapshot decoder, Tiled's classes and editor pickers come from it."""

    def __init__(self, definitions: Iterable[type[Definition]]) -> None:
        self.definitions = tuple(definitions)
        self.classes: dict[DefinitionKind, dict[str, Any]] = {kind: {} for kind in get_args(DefinitionKind)}
        for definition in self.definitions:
            named = self.classes[definition.definition_kind]
            name = definition_name(definition)
            if not name or name in named:
                fault = "has no name" if not name else f"and {named[name].__name__} are both called {name!r}"
                raise ValueError(f"{definition.__name__} {fault}. Give each definition a name of its own.")
            named[name] = definition
        self.saved_state = tuple(dict.fromkeys(struct for each in self.definitions for struct in each.saved_state))
        # These have no settings, so one instance of each serves every actor.
        self.player_states = self._instances("player_state")
        self.enemy_states = self._instances("enemy_state")
        self.enemy_triggers = self._instances("enemy_trigger")
        self.boss_conditions = self._instances("boss_condition")
        self.cache: dict[tuple[object, ...], Any] = {}

    def _instances(self, kind: DefinitionKind) -> dict[str, Any]:
        return {name: definition() for name, definition in self.classes[kind].items()}

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickles only the definitions. The other process rebuilds the rest."""
        return Registry, (self.definitions,)


def per_registry(make: Callable[P, T]) -> Callable[P, T]:
    """Caches a function whose last argument is a registry, for as long as that registry lives."""

    @wraps(make)
    def cached(*args: P.args, **kwargs: P.kwargs) -> T:
        cache: dict[tuple[object, ...], T] = cast(Registry, args[-1]).cache
        if (key := (make, *args[:-1])) not in cache:
            cache[key] = make(*args, **kwargs)
        return cache[key]

    return cached


# pydantic has no way to hand an argument to an annotation, so `validator` sets this while it builds one.
_building_for: ContextVar[Registry] = ContextVar("building_for")


@dataclass(frozen=True)
class Registered:
    """Marks a setting whose type comes from the registry, such as `Annotated[str, Registered("player_state")]`.

    On `str` it allows the names of that kind of definition, and `also`. On `Any` it allows their tables.
    """

    kind: DefinitionKind
    also: tuple[str, ...] = ()

    def resolve(self, source: Any, registry: Registry) -> Any:
        classes = registry.classes[self.kind]
        if source is str:
            return Literal[(*classes, *self.also)]
        return Annotated[reduce(or_, classes.values()), Discriminator("type")]

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> Any:
        return handler.generate_schema(self.resolve(source, _building_for.get()))


@per_registry
def validator(annotation: Any, registry: Registry) -> TypeAdapter[Any]:
    """Validates, serialises and gives the JSON Schema of a type, with this registry's definitions in its unions."""
    token = _building_for.set(registry)
    try:
        return TypeAdapter(annotation)
    finally:
        _building_for.reset(token)
