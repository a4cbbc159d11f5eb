"""A project's registry: every effect, state, condition, action and class of level object that its content may name."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field, is_dataclass
from functools import cached_property, reduce, wraps
from operator import or_
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, ParamSpec, TypeVar, cast, get_args

from pydantic import Discriminator, GetCoreSchemaHandler, TypeAdapter

from game.schema.names import BUILT_IN_ABILITIES, BUILT_IN_BUTTONS, MAX_BUTTONS

P = ParamSpec("P")
T = TypeVar("T")
DefinitionKind = Literal[
    "effect", "player_state", "enemy_state", "condition", "action", "level_object", "event", "settings", "gizmo",
    "component",
]  # fmt: skip
# What a setting can choose from: the definitions of one kind, or names that follow from the definitions.
ChoiceKind = DefinitionKind | Literal["boss_condition", "button"]
PLUGINS = "plugins"  # Their folder in content/, and the start of their modules' names and their settings' keys.
PLUGINS_FOLDER = f"content/{PLUGINS}"


class Definition:
    """One thing that content can name: its settings and its behaviour, in one class.

    `game/sim/definitions.py` has the base class of each kind.
    """

    __slots__ = ()
    definition_kind: ClassVar[DefinitionKind]


def definition_name(definition: type) -> str:
    """What content calls a definition: a struct's tag, the `type` of one with settings, or else its `name`.

    A plug-in's settings go by their key. A base class has "".
    """
    if config := getattr(definition, "__struct_config__", None):
        return str(config.tag)
    if getattr(definition, "definition_kind", "") == "settings":
        return definition.__module__
    tag = vars(definition).get("__annotations__", {}).get("type")
    name: str = next(iter(get_args(tag)), "") if is_dataclass(definition) else vars(definition).get("name", "")
    return name


@dataclass(frozen=True, eq=False)
class Plugin:
    """One version of a Python file in content/plugins, and what it declares."""

    name: str
    file: str  # Its path in the project.
    text: str
    definitions: list[type[Definition]] = field(default_factory=list)
    namespace: dict[str, Any] = field(default_factory=dict, repr=False)  # The module's globals.

    @cached_property
    def digest(self) -> str:
        return hashlib.blake2b(self.text.encode(), digest_size=8).hexdigest()


class Registry:
    """The validators, the snapshot decoder, Tiled's classes and the editor's pickers are all made from this.

    It never changes. `earlier_bits` are the `button_bits` to keep, so that input which is already logged keeps its
    meaning when a plug-in is loaded again.
    """

    def __init__(
        self,
        built_in: Iterable[type[Definition]],
        plugins: Iterable[Plugin] = (),
        earlier_bits: Mapping[str, int] | None = None,
    ) -> None:
        self.built_in = tuple(built_in)
        self.plugins = {plugin.name: plugin for plugin in plugins}
        self.added = tuple(definition for plugin in self.plugins.values() for definition in plugin.definitions)
        self.classes: dict[DefinitionKind, dict[str, Any]] = {kind: {} for kind in get_args(DefinitionKind)}
        for definition in (*self.built_in, *self.added):
            self.classes[definition.definition_kind][definition_name(definition)] = definition
        # These have no settings, so one instance of each serves every actor.
        self.player_states = self._instances("player_state")
        self.enemy_states = self._instances("enemy_state")
        self.conditions = self._instances("condition")
        self.asked_conditions: dict[tuple[str, tuple[str, ...]], Any] = {}  # By name and arguments, as they are met.
        self.actions = self._instances("action")
        self.gizmos = self._instances("gizmo")
        self.added_player_states = {name: it for name, it in self.player_states.items() if type(it) in self.added}

        states = self.player_states.values()
        self.abilities = tuple(dict.fromkeys([*BUILT_IN_ABILITIES, *filter(None, (each.ability for each in states))]))
        self.buttons = tuple(dict.fromkeys([*BUILT_IN_BUTTONS, *(name for each in states for name in each.buttons)]))
        self.button_bits = _assign_bits(self.buttons, earlier_bits or {})
        self.validators: dict[Any, Validator] = {}
        self.cache: dict[tuple[object, ...], Any] = {}

    def _instances(self, kind: DefinitionKind) -> dict[str, Any]:
        return {name: definition() for name, definition in self.classes[kind].items()}

    def names(self, kind: ChoiceKind) -> tuple[str, ...]:
        match kind:
            case "button":
                return self.buttons
            case "boss_condition":
                return tuple(name for name, condition in self.conditions.items() if condition.for_bosses)
        return tuple(self.classes[kind])

    def plugin_of(self, definition: type) -> Plugin | None:
        """The plug-in that declares a class, or an earlier version of it. None for a built-in one."""
        package, _, name = definition.__module__.partition(".")
        return self.plugins.get(name) if package == PLUGINS else None

    def names_changed_from(self, previous: "Registry") -> set[str]:
        """The names that meant something in an earlier registry, and mean something else or nothing in this one."""
        replaced = {definition_name(definition) for definition in previous.added if definition not in self.added}
        return replaced | ({*previous.buttons} - {*self.buttons})

    def take_validators(self, previous: "Registry") -> None:
        """Reuses the validators of the registry that this one replaces, where they would come out the same."""
        for annotation, built in previous.validators.items():
            is_replaced = annotation in previous.added and annotation not in self.added
            if not is_replaced and built.suits(self):
                self.validators[annotation] = built
        if previous.plugins:  # A game's log keeps every version of the code, and need not keep all that was made of it.
            previous.validators, previous.cache = {}, {}


def _assign_bits(buttons: tuple[str, ...], earlier: Mapping[str, int]) -> dict[str, int]:
    """The bit of each button. One that is gone keeps its bit too, until there is no other to give."""
    bits = dict(earlier)
    for button in (button for button in buttons if button not in earlier):
        if len(bits) < MAX_BUTTONS:
            bits[button] = 1 << len(bits)
        else:
            bits[button] = bits.pop(next(gone for gone in bits if gone not in buttons))
    return bits


def per_registry(make: Callable[P, T]) -> Callable[P, T]:
    """Caches a function whose last argument is a registry, for as long as that registry lives."""

    @wraps(make)
    def cached(*args: P.args, **kwargs: P.kwargs) -> T:
        cache: dict[tuple[object, ...], T] = cast(Registry, args[-1]).cache
        if (key := (make, *args[:-1])) not in cache:
            cache[key] = make(*args, **kwargs)
        return cache[key]

    return cached


@dataclass(frozen=True)
class Registered:
    """Marks a setting whose type comes from the registry, such as `Annotated[str, Registered("player_state")]`.

    On `str` it allows `also` and the names of that kind. On `Any` it allows the tables of that kind of definition.
    """

    kind: ChoiceKind
    also: tuple[str, ...] = ()

    def choices(self, source: Any, registry: Registry) -> tuple[Any, ...]:
        if source is str:
            return *self.also, *registry.names(self.kind)
        return tuple(registry.classes[cast(DefinitionKind, self.kind)].values())

    def resolve(self, source: Any, registry: Registry) -> Any:
        choices = self.choices(source, registry)
        return Literal[choices] if source is str else Annotated[reduce(or_, choices), Discriminator("type")]

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> Any:
        registry, used = _building.get()
        used[self, source] = self.choices(source, registry)
        return handler.generate_schema(self.resolve(source, registry))


ChoicesUsed = dict[tuple[Registered, Any], tuple[Any, ...]]
# pydantic has no way to hand an argument to an annotation, so `validator` sets this while it builds one.
_building: ContextVar[tuple[Registry, ChoicesUsed]] = ContextVar("building")


class Validator(NamedTuple):
    """Validates, serialises and gives the JSON Schema of a type, with a registry's definitions in its unions."""

    adapter: TypeAdapter[Any]
    choices_used: ChoicesUsed

    def suits(self, registry: Registry) -> bool:
        """Whether it would be the same if it were built for another registry."""
        return all(mark.choices(source, registry) == used for (mark, source), used in self.choices_used.items())


def validator(annotation: Any, registry: Registry) -> Validator:
    if annotation not in registry.validators:
        used: ChoicesUsed = {}
        token = _building.set((registry, used))
        try:
            registry.validators[annotation] = Validator(TypeAdapter(annotation), used)
        finally:
            _building.reset(token)
    return registry.validators[annotation]
